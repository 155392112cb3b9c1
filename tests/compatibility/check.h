// Shared by the C and C++ parts of the program, which depends on nothing but pluck.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

void record(bool holds, const char* file, int line);
void use_c_runtime(void);
void use_c_kernels(void);

#ifdef __cplusplus
}
#endif

#define CHECK(...) record((__VA_ARGS__), __FILE__, __LINE__)
#define UNWRAP(...) __VA_ARGS__
