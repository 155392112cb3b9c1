// Greedy CTC decoding, of speech or text. <pluck/heads.h> has the rules that all heads share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/heads/classify.h>

#include <array>
#include <cstddef>

namespace pluck {

struct CtcOptions {
  /// The blank token, in [-V, V); a negative one counts from the end.
  std::ptrdiff_t blank = 0;

  constexpr CtcOptions& set_blank(std::ptrdiff_t value) {
    blank = value;
    return *this;
  }
};

/// The best token of each frame of `scores` [T, V], without repeats and blanks: `tokens` [n], and
/// the `frames` [n] of this call where they begin. As in `argmax_out`, a NaN wins.
///
/// To decode in chunks, keep one 0-d integer tensor that starts as the blank, and pass it as both
/// `previous` and `last`. `previous` is the best token of the frame before this chunk, in [0, V) or
/// else `index_out_of_range`; `last` is that of this chunk's last frame, or `previous` if T is 0.
///
/// Room for T tokens saves a counting pass. Needs no scratch.
/// @in_place last: previous
Error ctc_out(KernelContext& ctx, const TensorView& scores, OptionalInput previous, Output tokens,
              OptionalOutput last = none, OptionalOutput frames = none,
              const CtcOptions& options = {});
std::array<Shape, 3> ctc_shape(const TensorView& scores, OptionalInput previous,
                               const CtcOptions& options = {});
ScratchSize ctc_scratch(const TensorView& scores, OptionalInput previous,
                        const CtcOptions& options = {});

/// The probability of the best token in each of the `frames` [n] of `scores` [T, V]: f32
/// `confidences` [n]. With the frames that `ctc_out` gives for the same scores, these are its
/// tokens' confidences. A frame outside [0, T) gives `index_out_of_range`, and V is at least 1.
/// Probabilities are those of `classify_out`. Needs no scratch.
Error ctc_confidence_out(KernelContext& ctx, const TensorView& scores, const TensorView& frames,
                         Quantization quantization, Output confidences,
                         const ClassifyOptions& options = {});
Shape ctc_confidence_shape(const TensorView& scores, const TensorView& frames,
                           Quantization quantization, const ClassifyOptions& options = {});
ScratchSize ctc_confidence_scratch(const TensorView& scores, const TensorView& frames,
                                   Quantization quantization, const ClassifyOptions& options = {});

}  // namespace pluck
