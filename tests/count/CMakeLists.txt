# SPDX-License-Identifier: Apache-2.0
# pluck_count runs the benchmark's workloads for QEMU to count their instructions. plugin.c is for
# the build machine, so `./dev bench neon` compiles it.

if(NOT PLUCK_BOARD)
  pluck_glob_families(workloads _bench)
  pluck_add_program(pluck_count main.cpp ../bench/harness/fixture.cpp ../bench/harness/workload.cpp
                    ${workloads})
  target_compile_options(pluck_count PRIVATE -O1)
  target_link_libraries(pluck_count PRIVATE pluck_test_support)
endif()

if(PLUCK_EXPECTED_ISA STREQUAL "helium" OR PLUCK_BOARD STREQUAL "virt")
  pluck_add_program(pluck_misaligned misaligned.c)
endif()
