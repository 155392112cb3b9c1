// C: the likeliest classes. The full contracts are in <pluck/heads/classify.h>.
#pragma once

#include <pluck/c/quantize.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t pluck_activation;
enum {
  PLUCK_ACTIVATION_SOFTMAX,  ///< Scores are logits of classes that exclude each other.
  PLUCK_ACTIVATION_SIGMOID,  ///< They are logits of independent labels.
  PLUCK_ACTIVATION_IDENTITY  ///< They are probabilities already.
};

typedef struct pluck_classify_options {
  pluck_activation activation;
} pluck_classify_options;
#define PLUCK_CLASSIFY_OPTIONS_INIT \
  { PLUCK_ACTIVATION_SOFTMAX }

/// The `k` best of `scores` [C]. `probabilities` may be null. Needs scratch, under 256 bytes.
pluck_error pluck_classify_out(pluck_context* ctx, const pluck_view* scores,
                               pluck_quantization quantization, ptrdiff_t k, pluck_tensor* labels,
                               pluck_tensor* probabilities, const pluck_classify_options* options);
pluck_shape pluck_classify_shape(const pluck_view* scores, pluck_quantization quantization,
                                 ptrdiff_t k, const pluck_classify_options* options);
pluck_scratch_size pluck_classify_scratch(const pluck_view* scores, pluck_quantization quantization,
                                          ptrdiff_t k, const pluck_classify_options* options);

#ifdef __cplusplus
}
#endif
