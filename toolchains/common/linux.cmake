# SPDX-License-Identifier: Apache-2.0
# Static Linux programs, built with Debian's cross GCC and run under qemu-user.
# The including file sets CMAKE_SYSTEM_PROCESSOR, pluck_triple, pluck_cpu_flags and pluck_qemu.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${pluck_triple}-gcc)
set(CMAKE_CXX_COMPILER ${pluck_triple}-g++)
set(CMAKE_C_FLAGS_INIT "${pluck_cpu_flags}")
set(CMAKE_CXX_FLAGS_INIT "${pluck_cpu_flags}")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR ${pluck_qemu} CACHE STRING "Runs the target's programs")
