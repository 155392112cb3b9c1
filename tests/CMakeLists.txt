# Sources are globbed, and a folder here with its own CMakeLists.txt is added by itself. A new
# Catch2 suite needs one line there: pluck_add_suite(<name> FOLDERS . PRESETS host cortex-m4).

message(STATUS "Tests of ${PLUCK_PRESET}: ${PLUCK_SUITES} (vector path: ${PLUCK_EXPECTED_ISA})")
include(../cmake/catch2.cmake)

# Tests are compiled for many targets and run once, so they are not optimised.
include_directories("${PROJECT_SOURCE_DIR}")
add_compile_options(-O0 -ffp-contract=off)

pluck_glob_sources(sources support reference)
if(sources)
  add_library(pluck_test_support STATIC EXCLUDE_FROM_ALL ${sources})
  target_link_libraries(pluck_test_support PUBLIC pluck)
  pluck_enable_warnings(pluck_test_support)
  # The reference and the replays take most of the time under QEMU, and -O1 costs little to compile.
  target_compile_options(pluck_test_support PRIVATE -O1)
endif()

pluck_glob_sources(sources cases)
if(sources)
  pluck_add_program(pluck_cases ${sources})
  target_link_libraries(pluck_cases PRIVATE $<TARGET_NAME_IF_EXISTS:pluck_test_support>)
endif()

# Runs the case files in `folder` by their short names, to fit semihosting's command line.
function(pluck_add_case_files name folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.cases")
  if(files AND TARGET pluck_cases AND "cases" IN_LIST PLUCK_SUITES)
    pluck_add_test(${name} pluck_cases ${ARGN} ${files})
    set_tests_properties(${name} PROPERTIES WORKING_DIRECTORY "${folder}")
  endif()
endfunction()
pluck_add_case_files(cases cases/data)
if(PLUCK_CONFORMANCE_DIR)
  pluck_add_case_files(conformance "${PLUCK_CONFORMANCE_DIR}")
endif()

pluck_add_suite(property FOLDERS property isa)
if(TARGET pluck_property_tests)
  target_compile_definitions(pluck_property_tests PRIVATE
                             "PLUCK_EXPECTED_ISA=\"${PLUCK_EXPECTED_ISA}\"")
endif()
# The longest test starts first, so that the others run beside it.
if(TEST property)
  set_tests_properties(property PROPERTIES COST 100)
endif()
pluck_add_suite(unit FOLDERS unit)
if(UNIX AND NOT PLUCK_BOARD)
  pluck_add_suite(posix FOLDERS posix LIBRARIES $<TARGET_NAME_IF_EXISTS:pluck_thread_pool>)
endif()

file(GLOB list_files CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS list_files)
  cmake_path(GET list_file PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
