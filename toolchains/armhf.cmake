# SPDX-License-Identifier: Apache-2.0
# Armv7 Linux with NEON.
set(CMAKE_SYSTEM_PROCESSOR armv7l)
set(pluck_triple arm-linux-gnueabihf)
set(pluck_cpu_flags "-march=armv7-a -mfpu=neon")
set(pluck_qemu qemu-arm -cpu cortex-a9)
include("${CMAKE_CURRENT_LIST_DIR}/common/linux.cmake")
