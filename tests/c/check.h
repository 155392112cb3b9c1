// SPDX-License-Identifier: Apache-2.0
// All the test framework that C needs here.
#pragma once

#include <pluck/pluck_c.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

void record(bool holds, const char* condition, const char* file, int line);
#define CHECK(...) record((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

static inline bool same_text(const char* a, const char* b) { return strcmp(a, b) == 0; }

static inline bool same_shape(pluck_shape a, pluck_shape b) {
  return a.error == b.error && a.rank == b.rank &&
         memcmp(a.sizes, b.sizes, (size_t)a.rank * sizeof a.sizes[0]) == 0;
}

void test_arrays_c99(void);
void test_arrays_c11(void);
void test_arrays_cpp(void);
void test_context(void);
void test_options(void);
void test_detector(void);
void test_views(void);

#ifdef __cplusplus
}
#endif
