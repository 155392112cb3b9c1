# SPDX-License-Identifier: Apache-2.0
# Cortex-R5F, with the DSP extension. Programs run under qemu-user, with semihosting and newlib's own
# start-up code, which takes a command line of about 250 bytes at most. To bring your own start-up
# code, set PLUCK_BOARD_STARTUP to OFF.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR cortex-r5)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-r5 -mthumb -mfloat-abi=hard -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--gc-sections")

set(PLUCK_BOARD qemu-user)
option(PLUCK_BOARD_STARTUP "Link newlib's start-up code and semihosting" ON)
if(PLUCK_BOARD_STARTUP)
  string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " --specs=rdimon.specs")
endif()
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm -cpu cortex-r5f CACHE STRING "Runs the target's programs")
