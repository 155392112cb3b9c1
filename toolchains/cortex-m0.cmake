# SPDX-License-Identifier: Apache-2.0
# Cortex-M0: no FPU, no divider, no unaligned access.
set(CMAKE_SYSTEM_PROCESSOR cortex-m0)
set(pluck_cpu_flags "-mcpu=cortex-m0 -mthumb -mfloat-abi=soft")
set(PLUCK_BOARD microbit)
set(PLUCK_BOARD_MHZ 16)
include("${CMAKE_CURRENT_LIST_DIR}/common/cortex-m.cmake")
