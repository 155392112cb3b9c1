# The C interface as a C compiler sees it. tests/support/c_harness.cpp covers the kernels' results.

pluck_add_program(pluck_c_tests main.c context.c views.c)
target_compile_options(pluck_c_tests PRIVATE -pedantic)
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
