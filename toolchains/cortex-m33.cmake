# SPDX-License-Identifier: Apache-2.0
# Cortex-M33, with the DSP extension.
set(CMAKE_SYSTEM_PROCESSOR cortex-m33)
set(pluck_cpu_flags "-mcpu=cortex-m33 -mthumb -mfloat-abi=hard")
set(PLUCK_BOARD mps2-an505)
set(PLUCK_BOARD_MHZ 20)
include("${CMAKE_CURRENT_LIST_DIR}/common/cortex-m.cmake")
