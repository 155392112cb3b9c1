# SPDX-License-Identifier: Apache-2.0
# Helpers for the programs of this repository: tests, examples and benchmarks.

# Sets `out` to the C and C++ sources under the folders in ARGN.
function(pluck_glob_sources out)
  set(found)
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.c")
    list(APPEND found ${sources})
  endforeach()
  set(${out} ${found} PARENT_SCOPE)
endfunction()

# An executable at the top of the build folder, from the sources in ARGN, with pluck and board.h.
# It is built only on request, until pluck_add_test names it.
function(pluck_add_program target)
  add_executable(${target} EXCLUDE_FROM_ALL ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                        LINK_DEPENDS "${PLUCK_BOARD_FILES}")
  target_link_libraries(${target} PRIVATE pluck pluck_board)
  pluck_enable_warnings(${target})
endfunction()

# Puts `test`, which needs `target`, in a suite that `./dev test PRESET:SUITE` can choose.
function(pluck_add_to_suite suite test target)
  if(NOT TARGET suite_${suite})
    add_custom_target(suite_${suite})
  endif()
  add_dependencies(suite_${suite} ${target})
  set_property(TEST ${test} APPEND PROPERTY LABELS ${suite})
endfunction()

# Makes `target` part of the default build, and has ctest run it with the arguments in ARGN.
# The test joins the suite that the target's name gives: pluck_<suite>, pluck_<suite>_* or example_*.
function(pluck_add_test name target)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL OFF)
  add_test(NAME ${name} COMMAND ${target} ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  string(REGEX REPLACE "^example_.*" "pluck_examples" suite ${target})
  string(REGEX REPLACE "^pluck_([a-z0-9]+).*" "\\1" suite ${suite})
  pluck_add_to_suite(${suite} ${name} ${target})
endfunction()

# The Catch2 program pluck_<name>_tests, from the sources under FOLDERS, if there are any. It is
# built and run when `name` is in PLUCK_SUITES or the preset's name is in PRESETS. PARTS are tags:
# each becomes the test and suite <name>_<tag>, and what has none of them becomes <name>_rest.
function(pluck_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;PRESETS;PARTS")
  pluck_glob_sources(sources ${arg_FOLDERS})
  if(NOT sources)
    return()
  endif()
  set(target pluck_${name}_tests)
  pluck_add_program(${target} ${sources})
  target_link_libraries(${target} PRIVATE pluck_catch $<TARGET_NAME_IF_EXISTS:pluck_test_support>
                        ${arg_LIBRARIES})
  if(NOT name IN_LIST PLUCK_SUITES AND NOT PLUCK_PRESET IN_LIST arg_PRESETS)
    return()
  endif()
  if(NOT arg_PARTS)
    pluck_add_test(${name} ${target})
    return()
  endif()
  list(JOIN arg_PARTS "]~[" all_tags)
  foreach(part IN LISTS arg_PARTS ITEMS rest)
    set(filter "[${part}]")
    if(part STREQUAL "rest")
      set(filter "~[${all_tags}]~[.]")
    endif()
    pluck_add_test(${name}_${part} ${target} "${filter}")
    # Catch2 2 passes if a filter matches nothing.
    set_tests_properties(${name}_${part} PROPERTIES FAIL_REGULAR_EXPRESSION "No tests ran")
    pluck_add_to_suite(${name}_${part} ${name}_${part} ${target})
  endforeach()
endfunction()
