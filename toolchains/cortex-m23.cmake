# SPDX-License-Identifier: Apache-2.0
# Cortex-M23: Thumb-1 with a divider. QEMU has none, so programs run on its Cortex-M33, which has
# all of its instructions but does not fault on an unaligned access.
set(CMAKE_SYSTEM_PROCESSOR cortex-m23)
set(pluck_cpu_flags "-mcpu=cortex-m23 -mthumb -mfloat-abi=soft")
set(PLUCK_BOARD mps2-an505)
set(PLUCK_BOARD_MHZ 20)
include("${CMAKE_CURRENT_LIST_DIR}/common/cortex-m.cmake")
