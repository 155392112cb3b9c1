# SPDX-License-Identifier: Apache-2.0
# The target pluck_catch: Catch2 with a main(), for tests that include "tests/support/catch.h".

add_library(pluck_catch STATIC EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/tests/catch_main/main.cpp")
target_include_directories(pluck_catch PUBLIC "${PROJECT_SOURCE_DIR}")
pluck_enable_warnings(pluck_catch)
if(PLUCK_BOARD)
  target_compile_definitions(pluck_catch PUBLIC CATCH_CONFIG_NO_POSIX_SIGNALS
                             CATCH_CONFIG_COLOUR_NONE)
endif()

# Catch2 3 is a library built for this machine, so a cross build needs version 2's single header.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(Catch2 3 QUIET)
endif()
if(Catch2_FOUND)
  target_link_libraries(pluck_catch PUBLIC Catch2::Catch2)
  target_compile_definitions(pluck_catch PUBLIC PLUCK_CATCH2_V3)
  return()
endif()

# The header is copied to a folder of its own because -I/usr/include breaks cross builds.
set(header "${PROJECT_BINARY_DIR}/catch/catch2/catch.hpp")
find_file(PLUCK_CATCH2_HEADER catch2/catch.hpp PATHS /usr/include /usr/local/include
          NO_CMAKE_FIND_ROOT_PATH)
if(PLUCK_CATCH2_HEADER)
  configure_file("${PLUCK_CATCH2_HEADER}" "${header}" COPYONLY)
else()
  # Fetched only when a suite needs it: the examples, the cases and the fuzzer build without.
  add_custom_command(OUTPUT "${header}" COMMENT "Catch2 2 is not installed: fetching its header"
                     COMMAND "${CMAKE_COMMAND}" "-DHEADER=${header}"
                             -P "${CMAKE_CURRENT_LIST_DIR}/fetch_catch2.cmake" VERBATIM)
  target_sources(pluck_catch PRIVATE "${header}")
endif()
target_include_directories(pluck_catch SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/catch")
