// SPDX-License-Identifier: Apache-2.0
#include "check.h"

#include <stdio.h>

unsigned char arena[16384];

static int passes, failures;

void record(bool passed, const char* file, int line) {
  if (passed) {
    ++passes;
  } else {
    ++failures;
    printf("%s:%d: failed\n", file, line);
  }
}

int report(void) {
  printf("%d passed, %d failed\n", passes, failures);
  return failures == 0 && passes > 0 ? 0 : 1;
}

static double element(const void* data, pluck_dtype dtype, size_t i) {
  switch (dtype) {
    case PLUCK_F32: return ((const float*)data)[i];
    case PLUCK_I32: return ((const int32_t*)data)[i];
    case PLUCK_I8: return ((const int8_t*)data)[i];
    default: return ((const uint8_t*)data)[i];
  }
}

static double magnitude(double value) { return value < 0 ? -value : value; }

bool are_values(const void* data, pluck_dtype dtype, ptrdiff_t count, const double* expected,
                size_t length) {
  bool same = count == (ptrdiff_t)length;
  for (size_t i = 0; same && i < length; ++i) {
    same = magnitude(element(data, dtype, i) - expected[i]) <= 2e-5 * (1 + magnitude(expected[i]));
  }
  return same;
}
