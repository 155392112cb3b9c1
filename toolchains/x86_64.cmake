# SPDX-License-Identifier: Apache-2.0
# 64-bit x86 Linux, on the vector path that a native build on this machine would not take.
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(pluck_triple x86_64-linux-gnu)
set(pluck_cpu_flags "")
if(CMAKE_HOST_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(pluck_qemu qemu-x86_64 -cpu qemu64)
  set(PLUCK_EXPECTED_ISA sse2)
else()
  set(pluck_qemu qemu-x86_64 -cpu max)
  set(PLUCK_EXPECTED_ISA avx2)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/common/linux.cmake")
