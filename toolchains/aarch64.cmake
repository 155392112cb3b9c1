# SPDX-License-Identifier: Apache-2.0
# 64-bit Arm Linux.
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(pluck_triple aarch64-linux-gnu)
set(pluck_cpu_flags "")
set(pluck_qemu qemu-aarch64 -cpu cortex-a53)
include("${CMAKE_CURRENT_LIST_DIR}/common/linux.cmake")
