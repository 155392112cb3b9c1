// C: greedy CTC decoding. The full contracts are in <pluck/heads/ctc.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_ctc_options {
  /// The blank token; a negative one counts from the end.
  ptrdiff_t blank;
} pluck_ctc_options;
#define PLUCK_CTC_OPTIONS_INIT \
  { 0 }

/// The shapes of the outputs, at their largest.
typedef struct pluck_ctc_shapes {
  pluck_shape tokens;
  pluck_shape last;
  pluck_shape frames;
} pluck_ctc_shapes;

/// The best token of each frame of `scores` [T, V], without repeats and blanks. To decode in
/// chunks, pass one 0-d integer tensor, which starts as the blank, as `previous` and `last`. Those
/// two and `frames` may be null.
pluck_error pluck_ctc_out(pluck_context* ctx, const pluck_view* scores, const pluck_view* previous,
                          pluck_tensor* tokens, pluck_tensor* last, pluck_tensor* frames,
                          const pluck_ctc_options* options);
pluck_ctc_shapes pluck_ctc_shape(const pluck_view* scores, const pluck_view* previous,
                                 const pluck_ctc_options* options);
pluck_scratch_size pluck_ctc_scratch(const pluck_view* scores, const pluck_view* previous,
                                     const pluck_ctc_options* options);

#ifdef __cplusplus
}
#endif
