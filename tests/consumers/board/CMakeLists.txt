# SPDX-License-Identifier: Apache-2.0
# A user's project that takes only a bare-metal toolchain file from pluck.
cmake_minimum_required(VERSION 3.21)
project(board LANGUAGES C CXX)

enable_testing()
add_executable(start_up start_up.cpp)
add_test(NAME start_up COMMAND start_up)

add_executable(fault fault.c)
add_test(NAME fault COMMAND fault)
set_tests_properties(fault PROPERTIES PASS_REGULAR_EXPRESSION
                     "fault: (exception 0x0+3.*|mcause 0x0+2), pc 0x")
