# SPDX-License-Identifier: Apache-2.0
# Cortex-M55, with Helium.
set(CMAKE_SYSTEM_PROCESSOR cortex-m55)
set(pluck_cpu_flags "-mcpu=cortex-m55 -mthumb -mfloat-abi=hard")
set(PLUCK_BOARD mps3-an547)
set(PLUCK_BOARD_MHZ 32)
include("${CMAKE_CURRENT_LIST_DIR}/common/cortex-m.cmake")
