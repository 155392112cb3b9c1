# SPDX-License-Identifier: Apache-2.0
# Cortex-M4F, with the DSP extension.
set(CMAKE_SYSTEM_PROCESSOR cortex-m4)
set(pluck_cpu_flags "-mcpu=cortex-m4 -mthumb -mfloat-abi=hard")
set(PLUCK_BOARD mps2-an386)
set(PLUCK_BOARD_MHZ 25)
include("${CMAKE_CURRENT_LIST_DIR}/common/cortex-m.cmake")
