# SPDX-License-Identifier: Apache-2.0
# 64-bit RISC-V Linux, without the vector extension.
set(CMAKE_SYSTEM_PROCESSOR riscv64)
set(pluck_triple riscv64-linux-gnu)
set(pluck_cpu_flags "")
set(pluck_qemu qemu-riscv64)
include("${CMAKE_CURRENT_LIST_DIR}/common/linux.cmake")
