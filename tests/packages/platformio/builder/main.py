# SPDX-License-Identifier: Apache-2.0
"""Builds for a QEMU board. The test puts toolchains/board in the platform's folder."""

from SCons.Script import Default, DefaultEnvironment

env = DefaultEnvironment()
board = f"{env.PioPlatform().get_dir()}/board"
cpu = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard"]
env.Replace(
    AR="arm-none-eabi-ar",
    CC="arm-none-eabi-gcc",
    CXX="arm-none-eabi-g++",
    RANLIB="arm-none-eabi-ranlib",
    SIZETOOL="arm-none-eabi-size",
    PROGNAME="firmware",
    PROGSUFFIX=".elf",
)
env.Append(
    CCFLAGS=[*cpu, "-Os", "-ffunction-sections", "-fdata-sections"],
    # As in most platforms, so that the project has to ask for C++17.
    CXXFLAGS=["-std=gnu++14"],
    LINKFLAGS=[*cpu, "--specs=rdimon.specs", "-nostartfiles", "-Wl,--gc-sections"]
    + [f"-L{board}", "-Wl,-T,mps2-an386.ld"],
)
env.BuildSources("$BUILD_DIR/board", board, "+<startup.c>")
Default(env.BuildProgram())
