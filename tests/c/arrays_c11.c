// SPDX-License-Identifier: Apache-2.0
#include "tests/c/arrays.inc"

void test_arrays_c11(void) { test_arrays(); }
