# SPDX-License-Identifier: Apache-2.0
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT PLUCK_PRESET MATCHES "^cortex-m(4|55)")
  return()
endif()

# One preset for each vector path that has memory protection; the host covers SSE2 and AVX2.
pluck_add_suite(guard FOLDERS . PRESETS host aarch64 armhf cortex-m4 cortex-m55 cortex-m55-clang)

# Firmware that traps unaligned accesses is built with -mno-unaligned-access, and so is this copy of
# the library. Naming the test support by its file keeps the usual copy out of the link.
if(PLUCK_PRESET MATCHES "^cortex-m(4|55)$")
  get_target_property(sources pluck SOURCES)
  pluck_add_library(pluck_aligned aligned LAYERS platform runtime kernels SOURCES ${sources})
  target_compile_definitions(pluck_aligned PRIVATE $<TARGET_PROPERTY:pluck,COMPILE_DEFINITIONS>)
  target_compile_options(pluck_aligned PRIVATE -mno-unaligned-access)
  set_target_properties(pluck_aligned PROPERTIES EXCLUDE_FROM_ALL ON)

  pluck_glob_sources(sources .)
  pluck_add_program(pluck_aligned_tests ${sources} $<TARGET_OBJECTS:pluck_references>)
  set_property(TARGET pluck_aligned_tests PROPERTY LINK_LIBRARIES
               pluck_catch $<TARGET_FILE:pluck_test_support> pluck_aligned)
  add_dependencies(pluck_aligned_tests pluck_test_support)
  target_link_options(pluck_aligned_tests PRIVATE -Wl,--wrap=memcpy)
  pluck_add_test(aligned pluck_aligned_tests "[aligned]")
endif()
