// C: a parameter for all the output tensors of a model, each with its quantization.
#pragma once

#include <pluck/c/quantize.h>
#include <pluck/c/tensor.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The quantization of floats is {1, 0}.
typedef struct pluck_model_output {
  const pluck_view* view;
  pluck_quantization quantization;
} pluck_model_output;

/// Write one as `PLUCK_MODEL_OUTPUTS({&a, {0.3F, 47}}, {&b, {0.2F, 51}})`.
typedef struct pluck_model_outputs {
  const pluck_model_output* list;
  size_t length;
} pluck_model_outputs;
#define PLUCK_MODEL_OUTPUTS(...)                                    \
  ((pluck_model_outputs){(const pluck_model_output[]){__VA_ARGS__}, \
                         PLUCK_LENGTH(((const pluck_model_output[]){__VA_ARGS__}))})

#ifdef __cplusplus
}
#endif
