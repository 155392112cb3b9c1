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

# Makes `target` part of the default build, and has ctest run it with the arguments in ARGN.
function(pluck_add_test name target)
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL OFF)
  add_test(NAME ${name} COMMAND ${target} ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

# The Catch2 program pluck_<name>_tests, from the sources under FOLDERS, if there are any. It is
# built and run when `name` is in PLUCK_SUITES or the preset's name is in PRESETS.
function(pluck_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;PRESETS")
  pluck_glob_sources(sources ${arg_FOLDERS})
  if(NOT sources)
    return()
  endif()
  set(target pluck_${name}_tests)
  pluck_add_program(${target} ${sources})
  target_link_libraries(${target} PRIVATE pluck_catch $<TARGET_NAME_IF_EXISTS:pluck_test_support>
                        ${arg_LIBRARIES})
  if(name IN_LIST PLUCK_SUITES OR PLUCK_PRESET IN_LIST arg_PRESETS)
    pluck_add_test(${name} ${target})
  endif()
endfunction()
