# SPDX-License-Identifier: Apache-2.0
# In kernels/<family>/ and its subfolders, a file's name says where it goes:
#   *_property_test.cpp   the property suite       *_bench.cpp   the benchmark
#   other *_test.cpp      the unit suite           *.cases       the test cases_<family>
#   *_sweep.cpp           the swept benchmark
#   *_reference.cpp and any other source           every test program
#
# Other sources are globbed too, and a folder here with its own CMakeLists.txt is added by itself.
# A Catch2 suite needs one line there: pluck_add_suite(<name> FOLDERS . PRESETS host cortex-m4).

message(STATUS "Tests of ${PLUCK_PRESET}: ${PLUCK_SUITES} (vector path: ${PLUCK_EXPECTED_ISA})")
include(../cmake/catch2.cmake)

# Tests are compiled for many targets and run once, so they are not optimised.
include_directories("${PROJECT_SOURCE_DIR}")
add_compile_options(-O0 -ffp-contract=off)

# Sets `out` to the families' sources whose names end in `suffix`.
function(pluck_glob_families out suffix)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/kernels/*${suffix}.cpp")
  set(${out} ${found} PARENT_SCOPE)
endfunction()
pluck_glob_families(references "")
list(FILTER references EXCLUDE REGEX "_(test|bench|sweep)\\.cpp$")
pluck_glob_families(property_tests _property_test)
pluck_glob_families(unit_tests _test)
list(REMOVE_ITEM unit_tests ${property_tests})

# Nothing refers to a reference, which registers itself, so a linker would skip it in an archive.
add_library(pluck_references OBJECT EXCLUDE_FROM_ALL ${references})
pluck_glob_sources(sources support reference)
add_library(pluck_test_support STATIC EXCLUDE_FROM_ALL ${sources})
target_sources(pluck_test_support INTERFACE $<TARGET_OBJECTS:pluck_references>)
foreach(target pluck_references pluck_test_support)
  target_link_libraries(${target} PUBLIC pluck)
  pluck_enable_warnings(${target})
  # The reference and the replays take most of the time under QEMU, and -O1 costs little to compile.
  target_compile_options(${target} PRIVATE -O1)
  # At that level GCC 14 sees overruns in copies of a std::vector that has one element.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overread
                           -Wno-stringop-overflow)
  endif()
endforeach()

pluck_add_program(pluck_cases cases/main.cpp)
target_link_libraries(pluck_cases PRIVATE pluck_test_support)

# Runs the case files in `folder` by their short names, to fit semihosting's command line.
function(pluck_add_case_files name folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.cases")
  if(files AND "cases" IN_LIST PLUCK_SUITES)
    pluck_add_test(${name} pluck_cases ${ARGN} ${files})
    set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY "${folder}")
  endif()
endfunction()
file(GLOB families CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/kernels"
     kernels/* kernels/*/*)
list(FILTER families EXCLUDE REGEX "\\.")
foreach(family IN LISTS families)
  string(REPLACE / _ name ${family})
  pluck_add_case_files(cases_${name} kernels/${family})
endforeach()

# The first folder is the test `conformance`, and the others are `conformance_<folder's name>`.
set(name conformance)
foreach(folder IN LISTS PLUCK_CONFORMANCE_DIR)
  file(GLOB files "${folder}/*.cases")
  if(NOT files)
    message(WARNING "PLUCK_CONFORMANCE_DIR: ${folder} has no .cases files")
  endif()
  while(TEST ${name})
    get_filename_component(path "${folder}" ABSOLUTE)
    cmake_path(GET path FILENAME suffix)
    string(APPEND name _${suffix})
  endwhile()
  pluck_add_case_files(${name} "${folder}")
  set(name conformance)
endforeach()

pluck_add_suite(property FOLDERS property isa PARTS random sweep)
target_sources(pluck_property_tests PRIVATE ${property_tests})
target_compile_definitions(pluck_property_tests PRIVATE
                           "PLUCK_EXPECTED_ISA=\"${PLUCK_EXPECTED_ISA}\"")
# GCC 12 crashes on <arm_mve.h> after a precompiled header that lacks it.
set_source_files_properties(isa/vector_layer_test.cpp
                            kernels/elementwise/quantized/fixed_point_test.cpp
                            PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# The longest test starts first, so that the others run beside it.
if(TEST property_random)
  set_tests_properties(property_random PROPERTIES COST 100)
endif()
pluck_add_suite(unit FOLDERS unit)
target_sources(pluck_unit_tests PRIVATE ${unit_tests})
if(UNIX AND NOT PLUCK_BOARD)
  pluck_add_suite(posix FOLDERS posix LIBRARIES $<TARGET_NAME_IF_EXISTS:pluck_thread_pool>)
endif()

file(GLOB list_files CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS list_files)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

# compatibility/ is frozen, so targets that came after it join here.
if(PLUCK_PRESET MATCHES "^(riscv64|rv32)$")
  target_link_libraries(pluck_compatibility PRIVATE $<TARGET_NAME_IF_EXISTS:pluck_cxx_runtime>)
  pluck_add_test(compatibility pluck_compatibility)
endif()
# The presets on which the programs of later releases run.
set(compatibility_presets host cortex-m4 riscv64 rv32)
add_subdirectory(compatibility/v0_2)
