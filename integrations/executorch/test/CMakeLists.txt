# SPDX-License-Identifier: Apache-2.0
# A project that uses pluck's operators both ways. `./dev test executorch` builds it.
cmake_minimum_required(VERSION 3.28)
project(pluck_executorch_test LANGUAGES C CXX)

find_package(executorch CONFIG REQUIRED)
find_package(Python REQUIRED)

set(PLUCK_WITH_EXECUTORCH ON)
if(FEW_DTYPES)
  set(PLUCK_DATA_DTYPES i8 f32)
  set(PLUCK_INDEX_DTYPES i32)
  set(PLUCK_MAX_RANK 4)
else()
  set(PLUCK_MAX_RANK 16)
endif()
set(PLUCK_WERROR ON)
set(PLUCK_PRECOMPILE_HEADERS ON)
set(PLUCK_OPTIMIZE_DEBUG OFF)
add_subdirectory(../../.. pluck EXCLUDE_FROM_ALL)

# Compiling pluck is much of the test's time, so leave out the families that no operator calls.
get_target_property(sources pluck SOURCES)
list(FILTER sources EXCLUDE REGEX "/kernels/(bindings|heads|spatial/camera|elementwise/quantized)/")
set_target_properties(pluck PROPERTIES SOURCES "${sources}")
# ExecuTorch's headers are most of the time of the adapter's sources.
target_precompile_headers(pluck_executorch PRIVATE
  <executorch/runtime/core/exec_aten/util/tensor_util.h>
  <executorch/runtime/kernel/operator_registry.h>)

add_library(runner OBJECT runner.cpp)
target_link_libraries(runner PUBLIC pluck::executorch executorch::threadpool executorch::etdump)
# Stepping through a method is marked as experimental.
target_compile_options(runner PRIVATE -O0 -Wno-deprecated-declarations)
pluck_enable_warnings(runner)

# ExecuTorch's own kernels are in the global registry, and pluck's in the table.
add_executable(table_runner)
target_link_libraries(table_runner PRIVATE runner executorch::kernels_optimized
                      executorch::kernels_quantized)

# The global registry holds only what ExecuTorch generates from the yaml files.
set(yamls ../functions.yaml ../arithmetic.yaml)
list(TRANSFORM yamls PREPEND "${PROJECT_SOURCE_DIR}/")
add_custom_command(OUTPUT registration.cpp
  COMMAND Python::Interpreter "${PROJECT_SOURCE_DIR}/generate_registration.py" registration.cpp
          ${yamls}
  DEPENDS generate_registration.py ${yamls})
add_executable(yaml_runner registration.cpp)
target_compile_options(yaml_runner PRIVATE -O0)
target_link_libraries(yaml_runner PRIVATE runner)

add_executable(direct_calls direct_calls.cpp)
target_compile_options(direct_calls PRIVATE -O0)
target_link_libraries(direct_calls PRIVATE pluck::executorch)
pluck_enable_warnings(direct_calls)

# It calls with f32 tensors of rank 4 or less, which every build here has.
add_subdirectory(../../../tests/compatibility/v0_2_adapters/executorch compatibility)
target_compile_options(pluck_compatibility_executorch PRIVATE -O0)
pluck_enable_warnings(pluck_compatibility_executorch)
