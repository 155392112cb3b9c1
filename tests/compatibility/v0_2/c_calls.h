// SPDX-License-Identifier: Apache-2.0
// What the parts of the C program share.
#pragma once

#include <pluck/pluck_c.h>

#include "check.h"

void use_runtime(void);
void use_options(void);
void use_elementwise(void);
void use_quantized(void);
void use_reductions(void);
void use_layout(void);
void use_camera(void);
void use_detectors(void);
void use_decoders(void);
void use_threads(void);

// Outputs of 32 elements, which main() makes.
extern pluck_tensor floats, more_floats, integers, more_integers, signed_bytes, bytes;

// A context with only the scratch memory that a query asked for.
pluck_context context_for(pluck_scratch_size need);

bool has_shape(const pluck_tensor* tensor, pluck_shape shape);
bool holds(const pluck_tensor* tensor, const double* expected, size_t length);

#define UNSCALED PLUCK_QUANTIZATION(1, 0)
#define VECTOR(array) PLUCK_VIEW(array, PLUCK_SHAPE(PLUCK_LENGTH(array)))
#define HOLDS(tensor, ...) \
  holds(&(tensor), (const double[]){__VA_ARGS__}, PLUCK_LENGTH(((const double[]){__VA_ARGS__})))

// Calls the three functions of a kernel that has one output. The expected values come last.
#define GIVES(name, arguments, out, ...) CALL_ALL_THREE(name, arguments, out, (), __VA_ARGS__)
#define GIVES_WITH(name, arguments, out, options, ...) \
  CALL_ALL_THREE(name, arguments, out, (, options), __VA_ARGS__)
#define CALL_ALL_THREE(name, arguments, out, options, ...)                                        \
  do {                                                                                            \
    pluck_context context = context_for(pluck_##name##_scratch(UNWRAP arguments UNWRAP options)); \
    CHECK(pluck_##name##_out(&context, UNWRAP arguments, &(out)UNWRAP options) == PLUCK_OK);      \
    CHECK(has_shape(&(out), pluck_##name##_shape(UNWRAP arguments UNWRAP options)));              \
    CHECK(HOLDS(out, __VA_ARGS__));                                                               \
  } while (false)
