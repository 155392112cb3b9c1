# SPDX-License-Identifier: Apache-2.0
# Bare-metal rv32imac with picolibc: no FPU, no unaligned access.
#
# Every executable gets the start-up code and memory map of QEMU's `virt` board, and runs there with
# stdio, argv and its exit code carried by semihosting. To bring your own, set PLUCK_BOARD_STARTUP
# to OFF.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR rv32imac)
set(PLUCK_BOARD virt)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# Debian has no libstdc++ for this target. The headers of the one for Cortex-M0 fit it, and pluck
# needs no more. The C driver compiles C++ too, and links no C++ run-time library.
set(CMAKE_C_COMPILER riscv64-unknown-elf-gcc)
set(CMAKE_CXX_COMPILER riscv64-unknown-elf-gcc)
file(GLOB pluck_cxx_folders /usr/include/newlib/c++/*)
find_path(PLUCK_LIBSTDCXX_HEADERS type_traits PATHS ${pluck_cxx_folders} NO_DEFAULT_PATH REQUIRED)
find_path(PLUCK_PICOLIBC_HEADERS picolibc.h PATHS /usr/lib/picolibc/riscv64-unknown-elf/include
          NO_DEFAULT_PATH REQUIRED)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PLUCK_LIBSTDCXX_HEADERS PLUCK_PICOLIBC_HEADERS)

# picolibc.specs would put the C headers before the C++ ones, so only the linker gets it.
set(CMAKE_C_FLAGS_INIT "-march=rv32imac -mabi=ilp32 -mstrict-align -ffunction-sections \
-fdata-sections -isystem \"${PLUCK_PICOLIBC_HEADERS}\"")
set(CMAKE_CXX_FLAGS_INIT "-isystem \"${PLUCK_LIBSTDCXX_HEADERS}\" \
-isystem \"${PLUCK_LIBSTDCXX_HEADERS}/arm-none-eabi/thumb/v6-m/nofp\" ${CMAKE_C_FLAGS_INIT}")
# The default build of picolibc copies byte by byte.
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "--specs=picolibc.specs --picolibc-buildtype=release -Wl,--gc-sections")

option(PLUCK_BOARD_STARTUP "Link the QEMU board's start-up code and memory map" ON)
set(pluck_board_dir "${CMAKE_CURRENT_LIST_DIR}/board")
if(PLUCK_BOARD_STARTUP)
  set(PLUCK_BOARD_FILES "${pluck_board_dir}/startup_riscv.c" "${pluck_board_dir}/virt.ld"
                        "${pluck_board_dir}/semihosting.h")
  # A toolchain file cannot add targets, so the link command compiles the start-up code.
  string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " --oslib=semihost -nostartfiles"
         " -T \"${pluck_board_dir}/virt.ld\" -x c \"${pluck_board_dir}/startup_riscv.c\" -x none")
endif()
set(CMAKE_CROSSCOMPILING_EMULATOR "${pluck_board_dir}/run-qemu" ${PLUCK_BOARD}
    CACHE STRING "Runs the target's programs")
