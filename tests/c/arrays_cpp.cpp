// SPDX-License-Identifier: Apache-2.0
#include "tests/c/arrays.inc"

void test_arrays_cpp() { test_arrays(); }
