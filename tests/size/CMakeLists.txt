# SPDX-License-Identifier: Apache-2.0
if(PLUCK_BOARD)
  foreach(name caller empty)
    add_library(pluck_size_${name} STATIC EXCLUDE_FROM_ALL caller.cpp)
    target_link_libraries(pluck_size_${name} PRIVATE pluck)
    target_compile_options(pluck_size_${name} PRIVATE -Os -fno-exceptions)
  endforeach()
  target_compile_definitions(pluck_size_empty PRIVATE EMPTY)
endif()

# `./dev size` sets these: the first for pointer_types.py, and the second to compile less.
if(PLUCK_DUMP_TYPES)
  target_compile_options(pluck PRIVATE -fdump-tree-optimized)
endif()
if(PLUCK_UNUSED_FOLDERS)
  get_target_property(sources pluck SOURCES)
  list(FILTER sources EXCLUDE REGEX "/kernels/(${PLUCK_UNUSED_FOLDERS})/")
  set_target_properties(pluck PROPERTIES SOURCES "${sources}")
endif()
