# A project that uses pluck's operators both ways. `./dev test executorch` builds it.
cmake_minimum_required(VERSION 3.28)
project(pluck_executorch_test LANGUAGES C CXX)

find_package(executorch CONFIG REQUIRED)
find_package(Python REQUIRED)

set(PLUCK_WITH_EXECUTORCH ON)
set(PLUCK_MAX_RANK 16)
set(PLUCK_WERROR ON)
set(PLUCK_PRECOMPILE_HEADERS ON)
add_subdirectory(../../.. pluck EXCLUDE_FROM_ALL)

add_library(runner OBJECT runner.cpp)
target_link_libraries(runner PUBLIC pluck::executorch executorch::threadpool)
pluck_enable_warnings(runner)

# ExecuTorch's own kernels are in the global registry, and pluck's in the table.
add_executable(table_runner)
target_link_libraries(table_runner PRIVATE runner executorch::kernels_optimized)

# The global registry holds only what ExecuTorch generates from functions.yaml.
cmake_path(SET yaml NORMALIZE "${PROJECT_SOURCE_DIR}/../functions.yaml")
add_custom_command(OUTPUT registration.cpp
  COMMAND Python::Interpreter "${PROJECT_SOURCE_DIR}/generate_registration.py" "${yaml}"
          registration.cpp
  DEPENDS generate_registration.py "${yaml}")
add_executable(yaml_runner registration.cpp)
target_compile_options(yaml_runner PRIVATE -O0)
target_link_libraries(yaml_runner PRIVATE runner)
