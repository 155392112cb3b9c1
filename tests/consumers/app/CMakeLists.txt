# SPDX-License-Identifier: Apache-2.0
# A user's project. WAY says how it gets pluck, and FROM where from.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C CXX)

function(describe_settings out)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(${out} "${CMAKE_C_FLAGS}|${CMAKE_CXX_FLAGS}|${CMAKE_EXE_LINKER_FLAGS}|${CMAKE_BUILD_TYPE}|\
${CMAKE_CXX_STANDARD}|${CMAKE_CXX_COMPILER_LAUNCHER}|${options}|${definitions}" PARENT_SCOPE)
endfunction()
describe_settings(before)

if(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(pluck GIT_REPOSITORY "${FROM}" GIT_TAG main)
  FetchContent_MakeAvailable(pluck)
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory("${FROM}" pluck)
else()
  find_package(pluck 0.1 REQUIRED PATHS "${FROM}")
endif()

describe_settings(after)
if(NOT before STREQUAL after OR TARGET pluck_catch)
  message(FATAL_ERROR "pluck changed its parent project: ${before} became ${after}")
endif()

enable_testing()
foreach(language cpp c)
  add_executable(from_${language} main.${language})
  target_link_libraries(from_${language} PRIVATE pluck::pluck)
  add_test(NAME from_${language} COMMAND from_${language})
endforeach()
if(CHECK_STACK)
  add_executable(stack stack.cpp)
  target_link_libraries(stack PRIVATE pluck::pluck)
  add_test(NAME stack COMMAND stack)
endif()
