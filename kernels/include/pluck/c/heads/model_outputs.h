// SPDX-License-Identifier: Apache-2.0
/// @file
/// A C parameter type for all the output tensors of a model, each with its quantization.
#pragma once

#include <pluck/c/quantize.h>
#include <pluck/c/tensor.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One output tensor of a model, and its quantization. For float data, the quantization is {1, 0}.
typedef struct pluck_model_output {
  const pluck_view* view;
  pluck_quantization quantization;
} pluck_model_output;

/// An array of `length` output tensors.
typedef struct pluck_model_outputs {
  const pluck_model_output* list;
  size_t length;
} pluck_model_outputs;
/// Creates a list of output tensors, such as `PLUCK_MODEL_OUTPUTS({&a, {0.3F, 47}}, {&b, {0.2F,
/// 51}})`. It lives until the end of the enclosing block.
#define PLUCK_MODEL_OUTPUTS(...)                                    \
  ((pluck_model_outputs){(const pluck_model_output[]){__VA_ARGS__}, \
                         PLUCK_LENGTH(((const pluck_model_output[]){__VA_ARGS__}))})

#ifdef __cplusplus
}
#endif
