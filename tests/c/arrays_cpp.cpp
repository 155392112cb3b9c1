#include "tests/c/arrays.inc"

void test_arrays_cpp() { test_arrays(); }
