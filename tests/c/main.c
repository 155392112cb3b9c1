// SPDX-License-Identifier: Apache-2.0
#include <stdio.h>

#include "tests/c/check.h"

static int passed, failed;

void record(bool holds, const char* condition, const char* file, int line) {
  ++*(holds ? &passed : &failed);
  if (!holds) printf("%s:%d: failed: %s\n", file, line, condition);
}

int main(void) {
  test_views();
  test_context();
  test_arrays_c99();
  test_arrays_c11();
  test_arrays_cpp();
  test_options();
  test_detector();
  printf("%d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
