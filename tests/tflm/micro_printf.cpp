// SPDX-License-Identifier: Apache-2.0
// TFLM's log, for a program that is linked without a wheel.
#include <cstdarg>
#include <cstdio>

#include "tests/tflm/wheel_types.h"

void MicroPrintf(const char* format, ...) {
  std::va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
}
