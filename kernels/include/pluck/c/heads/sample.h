// C: the next token of a language model. The full contracts are in <pluck/heads/sample.h>.
#pragma once

#include <pluck/c/quantize.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_sample_options {
  /// Divides the logits; 0 is greedy.
  float temperature;
  /// Whether to keep only the `top_k` best tokens.
  bool has_top_k;
  ptrdiff_t top_k;
  /// Keeps the fewest best tokens whose probabilities reach this sum.
  float top_p;
  /// Keeps the tokens that are at least this share as likely as the best.
  float min_p;
  /// Without `top_k`, the most tokens to draw from.
  ptrdiff_t max_candidates;
} pluck_sample_options;
#define PLUCK_SAMPLE_OPTIONS_INIT \
  { 1, false, 0, 1, 0, 64 }

/// Draws `token` from the logits `scores` [V] by `random`, which is uniform in [0, 1]. `truncated`,
/// which may be null, says whether `max_candidates` cut anything off. Needs scratch.
pluck_error pluck_sample_out(pluck_context* ctx, const pluck_view* scores,
                             pluck_quantization quantization, float random, pluck_tensor* token,
                             pluck_tensor* truncated, const pluck_sample_options* options);
pluck_shape pluck_sample_shape(const pluck_view* scores, pluck_quantization quantization,
                               float random, const pluck_sample_options* options);
pluck_scratch_size pluck_sample_scratch(const pluck_view* scores, pluck_quantization quantization,
                                        float random, const pluck_sample_options* options);

#ifdef __cplusplus
}
#endif
