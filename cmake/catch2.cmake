# The target pluck_catch: Catch2 with a main(), for tests that include "tests/support/catch.h".

add_library(pluck_catch STATIC "${PROJECT_SOURCE_DIR}/tests/catch_main/main.cpp")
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
  message(STATUS "Catch2 2 is not installed: fetching its header")
  file(DOWNLOAD https://github.com/catchorg/Catch2/releases/download/v2.13.10/catch.hpp "${header}"
       EXPECTED_HASH SHA256=3725c0f0a75f376a5005dde31ead0feb8f7da7507644c201b814443de8355170)
endif()
target_include_directories(pluck_catch SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/catch")
