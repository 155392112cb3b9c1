# SPDX-License-Identifier: Apache-2.0
# Calls that reach the code which only Arm builds compile. They are part of the `cases` suite, but
# for size-optimized builds, which leave most of that code out.
pluck_add_program(pluck_cases_drawn drawn_cases.cpp)
target_link_libraries(pluck_cases_drawn PRIVATE pluck_test_support)
if("cases" IN_LIST PLUCK_SUITES AND NOT PLUCK_PREFER_SIZE AND
   PLUCK_PRESET MATCHES "^(aarch64|armhf|cortex-)")
  pluck_add_test(cases_arm pluck_cases_drawn arm.calls)
  set_tests_properties(cases_arm PROPERTIES WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endif()

option(PLUCK_LINE_COVERAGE "Build the library for `./dev coverage arm` (GCC only)" OFF)
if(PLUCK_LINE_COVERAGE)
  # Unoptimised, each instruction belongs to one place in the source, and runs only if that does.
  # Without forced inlining the library is quicker to compile, and small enough for the boards.
  target_compile_options(pluck PRIVATE -O0 -g1 -Dalways_inline=)

  # This file leaves out its Arm DSP assembly unless it is optimised. It inlines as usual, or else
  # the linker could give other files its optimised copies of the helpers that they share.
  set_source_files_properties(
    "${PROJECT_SOURCE_DIR}/kernels/indexing/loops/index_range.cpp" TARGET_DIRECTORY pluck
    PROPERTIES COMPILE_OPTIONS "-Og;-Ualways_inline" SKIP_PRECOMPILE_HEADERS ON)
endif()
