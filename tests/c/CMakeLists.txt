# SPDX-License-Identifier: Apache-2.0
# The C interface as a C compiler sees it. tests/support/c_harness.cpp covers the kernels' results.

pluck_add_program(pluck_c_tests main.c arrays_c99.c arrays_c11.c arrays_cpp.cpp context.c options.c
                  detector.c views.c)
set_source_files_properties(arrays_c11.c PROPERTIES COMPILE_OPTIONS -std=c11)
target_compile_options(pluck_c_tests PRIVATE -pedantic)
if(TARGET pluck_thread_pool)
  target_compile_definitions(pluck_c_tests PRIVATE HAS_THREAD_POOL)
  target_link_libraries(pluck_c_tests PRIVATE pluck::thread_pool)
endif()
if("unit" IN_LIST PLUCK_SUITES OR "examples" IN_LIST PLUCK_SUITES)
  pluck_add_test(c pluck_c_tests)
endif()

# A program with another rank limit than its library must compile, and then fail to link.
if(PLUCK_PRESET STREQUAL "host")
  add_executable(pluck_c_other_rank EXCLUDE_FROM_ALL other_rank.c)
  target_link_libraries(pluck_c_other_rank PRIVATE pluck)
  add_test(NAME c_other_rank COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}"
           --target pluck_c_other_rank)
  set_tests_properties(c_other_rank PROPERTIES RUN_SERIAL ON PASS_REGULAR_EXPRESSION
                       "[Uu]ndefined.*pluck_view_spec_max_rank_5")
endif()

# The macros must refuse what they say they do, in each language and with each host compiler.
if(PLUCK_PRESET MATCHES "^host(-sanitize)?$")
  foreach(standard c99 c11 c++11)
    string(REGEX REPLACE "[0-9]+" "" language ${standard})
    add_test(NAME c_mistakes_${standard} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/mistakes.sh" "${CMAKE_C_COMPILER}"
                     -x${language} -std=${standard})
  endforeach()
endif()
