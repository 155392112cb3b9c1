# SPDX-License-Identifier: Apache-2.0
# Bare-metal Cortex-M with newlib. The including file sets CMAKE_SYSTEM_PROCESSOR, pluck_cpu_flags,
# PLUCK_BOARD (a QEMU machine) and PLUCK_BOARD_MHZ (its SysTick rate).
#
# Every executable gets the board's start-up code and memory map, and runs under QEMU with stdio,
# argv and its exit code carried by semihosting. To bring your own, set PLUCK_BOARD_STARTUP to OFF.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
if(NOT pluck_use_clang)
  set(CMAKE_C_COMPILER arm-none-eabi-gcc)
  set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
endif()
set(CMAKE_C_FLAGS_INIT "${pluck_cpu_flags} -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--gc-sections")

option(PLUCK_BOARD_STARTUP "Link the QEMU board's start-up code and memory map" ON)
get_filename_component(pluck_board_dir "${CMAKE_CURRENT_LIST_DIR}/../board" ABSOLUTE)
if(PLUCK_BOARD_STARTUP)
  set(PLUCK_BOARD_FILES "${pluck_board_dir}/startup.c" "${pluck_board_dir}/${PLUCK_BOARD}.ld"
                        "${pluck_board_dir}/sections.ld" "${pluck_board_dir}/semihosting.h")
  # A toolchain file cannot add targets, so the link command compiles the start-up code.
  string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " --specs=rdimon.specs -nostartfiles"
         " -L \"${pluck_board_dir}\" -T ${PLUCK_BOARD}.ld"
         " -x c \"${pluck_board_dir}/startup.c\" -x none")
endif()
set(CMAKE_CROSSCOMPILING_EMULATOR "${pluck_board_dir}/run-qemu" ${PLUCK_BOARD}
    CACHE STRING "Runs the target's programs")
