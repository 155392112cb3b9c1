# SPDX-License-Identifier: Apache-2.0
# A project written against the TensorFlow Lite Micro adapter of release 0.2. Never edit it: if it
# stops building or passing, so have users' projects. Cover new API with new files.

cmake_minimum_required(VERSION 3.21)

# Alone, it adds pluck as a firmware does. TFLM_INCLUDE_DIRS has TFLM's include folders.
if(NOT TARGET pluck::pluck)
  project(pluck_compatibility_tflm LANGUAGES CXX)
  add_library(my_tflm INTERFACE)
  target_include_directories(my_tflm INTERFACE ${TFLM_INCLUDE_DIRS})
  set(PLUCK_WITH_TFLM ON)
  set(PLUCK_TFLM_TARGET my_tflm)
  add_subdirectory(../../../.. pluck)
endif()

add_executable(pluck_compatibility_tflm main.cpp)
target_link_libraries(pluck_compatibility_tflm PRIVATE pluck::tflm)
