// C: from logits to probabilities. The full contracts are in <pluck/softmax.h>.
#pragma once

#include <pluck/c/quantize.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_softmax_options {
  int axis;
  /// Divides the logits.
  float temperature;
} pluck_softmax_options;
#define PLUCK_SOFTMAX_OPTIONS_INIT \
  { -1, 1 }

/// The softmax along an axis, as f32. `out` may be `data` itself.
pluck_error pluck_softmax_out(pluck_context* ctx, const pluck_view* data,
                              pluck_quantization quantization, pluck_tensor* out,
                              const pluck_softmax_options* options);
pluck_shape pluck_softmax_shape(const pluck_view* data, pluck_quantization quantization,
                                const pluck_softmax_options* options);
pluck_scratch_size pluck_softmax_scratch(const pluck_view* data, pluck_quantization quantization,
                                         const pluck_softmax_options* options);

#ifdef __cplusplus
}
#endif
