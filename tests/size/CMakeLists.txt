if(PLUCK_BOARD)
  foreach(name caller empty)
    add_library(pluck_size_${name} STATIC EXCLUDE_FROM_ALL caller.cpp)
    target_link_libraries(pluck_size_${name} PRIVATE pluck)
    target_compile_options(pluck_size_${name} PRIVATE -Os -fno-exceptions)
  endforeach()
  target_compile_definitions(pluck_size_empty PRIVATE EMPTY)
endif()

# `./dev size` sets this, for pointer_types.py.
if(PLUCK_DUMP_TYPES)
  target_compile_options(pluck PRIVATE -fdump-tree-optimized)
endif()
