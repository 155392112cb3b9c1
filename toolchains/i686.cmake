# SPDX-License-Identifier: Apache-2.0
# 32-bit x86 Linux with SSE2.
set(CMAKE_SYSTEM_PROCESSOR i686)
set(pluck_triple i686-linux-gnu)
set(pluck_cpu_flags "-msse2 -mfpmath=sse")
set(pluck_qemu qemu-i386 -cpu qemu32)
include("${CMAKE_CURRENT_LIST_DIR}/common/linux.cmake")
