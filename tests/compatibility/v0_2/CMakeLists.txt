# SPDX-License-Identifier: Apache-2.0
# Two programs, in C++ and in C, that use everything that release 0.2 added. Never edit their
# sources: if they stop building or passing, so have users' programs. Cover new API in a new folder.

pluck_add_program(pluck_compatibility_0_2_cpp check.c main.cpp runtime.cpp elementwise.cpp
                  quantized.cpp reductions.cpp layout.cpp camera.cpp detectors.cpp decoders.cpp
                  by_name.cpp by_name_signatures.cpp)
pluck_add_program(pluck_compatibility_0_2_c check.c c_main.c c_runtime.c c_options.c c_elementwise.c
                  c_quantized.c c_reductions.c c_layout.c c_camera.c c_detectors.c c_decoders.c)
if(TARGET pluck_thread_pool)
  target_sources(pluck_compatibility_0_2_cpp PRIVATE threads.cpp)
  target_sources(pluck_compatibility_0_2_c PRIVATE c_threads.c)
endif()

foreach(language cpp c)
  set(program pluck_compatibility_0_2_${language})
  target_link_libraries(${program} PRIVATE $<TARGET_NAME_IF_EXISTS:pluck_cxx_runtime>)
  if(TARGET pluck_thread_pool)
    target_compile_definitions(${program} PRIVATE HAS_THREAD_POOL)
    target_link_libraries(${program} PRIVATE pluck::thread_pool)
  endif()
  if(PLUCK_PRESET IN_LIST compatibility_presets)
    pluck_add_test(compatibility_0_2_${language} ${program})
  endif()
endforeach()
