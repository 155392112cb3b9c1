# A program written against release 0.1, which uses every public function. Never edit its sources:
# if it stops building or passing, so have users' programs. Cover new API with new files.

pluck_add_program(pluck_compatibility main.cpp runtime.cpp kernels.cpp heads.cpp c_runtime.c
                  c_kernels.c)
if(TARGET pluck_thread_pool)
  target_sources(pluck_compatibility PRIVATE threads.cpp)
  target_compile_definitions(pluck_compatibility PRIVATE HAS_THREAD_POOL)
  target_link_libraries(pluck_compatibility PRIVATE pluck::thread_pool)
endif()
if(PLUCK_PRESET MATCHES "^(host|cortex-m4)$")
  pluck_add_test(compatibility pluck_compatibility)
endif()
