# SPDX-License-Identifier: Apache-2.0
set(PLUCK_CMSIS_DSP_DIR "" CACHE PATH "CMSIS-DSP's sources, to measure beside pluck")

set(PLUCK_SWEEP_SEED 1 CACHE STRING "Chooses the calls of the swept benchmark")

add_library(pluck_bench_harness STATIC EXCLUDE_FROM_ALL harness/fixture.cpp harness/measure.cpp
            harness/workload.cpp)
target_link_libraries(pluck_bench_harness PUBLIC pluck_test_support pluck_board)
target_compile_options(pluck_bench_harness PRIVATE -O2)
pluck_enable_warnings(pluck_bench_harness)

pluck_glob_families(workloads _bench)
pluck_add_program(pluck_bench harness/main.cpp ${workloads})

pluck_glob_families(sweeps _sweep)
pluck_add_program(pluck_sweep sweep/sweep.cpp sweep/sweep_main.cpp ${sweeps})
target_compile_definitions(pluck_sweep PRIVATE PLUCK_SWEEP_SEED=${PLUCK_SWEEP_SEED}U)

foreach(program pluck_bench pluck_sweep)
  target_compile_options(${program} PRIVATE -O2)
  target_link_libraries(${program} PRIVATE pluck_bench_harness)
endforeach()

pluck_glob_sources(scaled scale)
pluck_add_program(pluck_scale ${scaled} sweep/sweep.cpp)
target_compile_definitions(pluck_scale PRIVATE PLUCK_SWEEP_SEED=0U)
target_compile_options(pluck_scale PRIVATE -O2)
target_link_libraries(pluck_scale PRIVATE pluck_bench_harness)

if(PLUCK_BOARD AND EXISTS "${PLUCK_CMSIS_DSP_DIR}/Include")
  set(statistics "${PLUCK_CMSIS_DSP_DIR}/Source/StatisticsFunctions")
  add_library(pluck_bench_cmsis STATIC EXCLUDE_FROM_ALL "${statistics}/arm_max_q7.c"
              "${statistics}/arm_max_f32.c")
  target_include_directories(pluck_bench_cmsis PRIVATE "${PLUCK_CMSIS_DSP_DIR}/Include"
                             "${PLUCK_CMSIS_DSP_DIR}/PrivateInclude")
  # __GNUC_PYTHON__ builds it without CMSIS-Core, of which these two functions use nothing.
  target_compile_definitions(pluck_bench_cmsis PRIVATE __GNUC_PYTHON__ ARM_MATH_LOOPUNROLL)
  target_compile_options(pluck_bench_cmsis PRIVATE -O2 -flax-vector-conversions -w)
  set_target_properties(pluck_bench_cmsis PROPERTIES C_STANDARD 11 C_EXTENSIONS ON)
  target_compile_definitions(pluck_bench PRIVATE PLUCK_BENCH_CMSIS)
  target_link_libraries(pluck_bench PRIVATE pluck_bench_cmsis)
endif()

find_library(PLUCK_XNNPACK XNNPACK)
find_library(PLUCK_VQSORT hwy_contrib)
find_library(PLUCK_HIGHWAY hwy)
if(PLUCK_XNNPACK AND PLUCK_VQSORT AND NOT CMAKE_CROSSCOMPILING)
  pluck_glob_sources(rivals native)
  pluck_add_program(pluck_native ${rivals} sweep/sweep.cpp ${sweeps})
  target_compile_definitions(pluck_native PRIVATE PLUCK_SWEEP_SEED=${PLUCK_SWEEP_SEED}U)
  target_compile_options(pluck_native PRIVATE -O3 -march=native)
  target_link_libraries(pluck_native PRIVATE pluck_bench_harness ${PLUCK_XNNPACK} ${PLUCK_VQSORT}
                        ${PLUCK_HIGHWAY})
endif()
