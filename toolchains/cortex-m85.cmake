# SPDX-License-Identifier: Apache-2.0
# Cortex-M85, with Helium. QEMU has none, so programs run on its Cortex-M55.
set(CMAKE_SYSTEM_PROCESSOR cortex-m85)
set(pluck_cpu_flags "-mcpu=cortex-m85 -mthumb -mfloat-abi=hard")
# GCC knows the name from version 13 on. Before that, name the architecture.
execute_process(COMMAND arm-none-eabi-gcc -dumpversion OUTPUT_VARIABLE pluck_gcc_version)
if(pluck_gcc_version VERSION_LESS 13)
  set(pluck_cpu_flags "-march=armv8.1-m.main+mve.fp+fp.dp -mthumb -mfloat-abi=hard")
endif()
set(PLUCK_BOARD mps3-an547)
set(PLUCK_BOARD_MHZ 32)
include("${CMAKE_CURRENT_LIST_DIR}/common/cortex-m.cmake")
