# SPDX-License-Identifier: Apache-2.0
# What `./dev test tflm` builds: the libraries that it loads into TensorFlow Lite Micro's wheels,
# the compatibility program and the fuzzer.

if(NOT TARGET pluck_shim OR TARGET pluck_tflm)
  return()
endif()

# No package has TFLM's headers, so those that the adapter includes lead to wheel_types.h.
foreach(header micro_interpreter micro_log kernels/kernel_util)
  file(CONFIGURE OUTPUT "include/tensorflow/lite/micro/${header}.h"
       CONTENT "#include \"tests/tflm/wheel_types.h\"\n")
endforeach()
add_library(pluck_tflm_wheel INTERFACE)
target_include_directories(pluck_tflm_wheel INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/include")

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(PLUCK_TFLM_TARGET pluck_tflm_wheel)
add_subdirectory("${PROJECT_SOURCE_DIR}/integrations/tflm" adapter EXCLUDE_FROM_ALL)

add_subdirectory(../compatibility/v0_2_adapters/tflm compatibility EXCLUDE_FROM_ALL)
target_sources(pluck_compatibility_tflm PRIVATE micro_printf.cpp)
target_compile_options(pluck_compatibility_tflm PRIVATE -fno-rtti)
pluck_enable_warnings(pluck_compatibility_tflm)

file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
pluck_add_program(pluck_tflm_fuzz ${sources} ../support/random.cpp)
target_compile_options(pluck_tflm_fuzz PRIVATE -fno-rtti)
target_link_libraries(pluck_tflm_fuzz PRIVATE pluck::tflm)
# Unoptimised, most of the time to compile a source goes on its headers.
if(PLUCK_PRESET STREQUAL "host-sanitize-debug")
  set_target_properties(pluck_tflm pluck_tflm_fuzz PROPERTIES UNITY_BUILD ON
                        UNITY_BUILD_BATCH_SIZE 0)
endif()

add_library(pluck_tflm_pinned MODULE EXCLUDE_FROM_ALL registerers.cpp)
# Only the bridge differs after the move into tflite::micro. This one takes the archive's place.
file(GLOB bridge CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/integrations/tflm/bridge_*.cpp")
add_library(pluck_tflm_moved MODULE EXCLUDE_FROM_ALL registerers.cpp ${bridge})
set_target_properties(pluck_tflm_moved PROPERTIES UNITY_BUILD ON)
target_compile_definitions(pluck_tflm_moved PRIVATE PLUCK_TFLM_MOVED)
# Likewise, only node.cpp knows the dtypes of a build. This one has i8 data and i64 indices.
add_library(pluck_tflm_narrow MODULE EXCLUDE_FROM_ALL registerers.cpp
            "${PROJECT_SOURCE_DIR}/integrations/tflm/node.cpp")
target_compile_definitions(pluck_tflm_narrow PRIVATE PLUCK_DATA_DTYPES=PLUCK_BUILD_I8
                           PLUCK_INDEX_DTYPES=PLUCK_BUILD_I64)
foreach(target pluck_tflm_pinned pluck_tflm_moved pluck_tflm_narrow)
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX .so
                        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_compile_options(${target} PRIVATE -fno-rtti -fno-exceptions)
  target_link_libraries(${target} PRIVATE pluck::tflm)
  target_link_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--exclude-libs,ALL>)
  pluck_enable_warnings(${target})
endforeach()
