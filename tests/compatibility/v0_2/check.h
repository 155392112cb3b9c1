// SPDX-License-Identifier: Apache-2.0
// Shared by the C++ and C programs, which depend on nothing but pluck.
#pragma once

#include <pluck/c/dtype.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Scratch memory for any one call.
extern unsigned char arena[16384];

void record(bool passed, const char* file, int line);

// Prints the totals, and returns the program's exit status.
int report(void);

// Whether the `count` contiguous elements at `data` are `expected`, to about five digits.
bool are_values(const void* data, pluck_dtype dtype, ptrdiff_t count, const double* expected,
                size_t length);

#ifdef __cplusplus
}
#endif

#define CHECK(...) record((__VA_ARGS__), __FILE__, __LINE__)
#define UNWRAP(...) __VA_ARGS__
