# SPDX-License-Identifier: Apache-2.0
pluck_add_program(pluck_errors errors_main.cpp)
# It checks billions of results, on the machine that builds it.
target_compile_options(pluck_errors PRIVATE -O3 -fno-math-errno -fno-trapping-math
                       $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)
