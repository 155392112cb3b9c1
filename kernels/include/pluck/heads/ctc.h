// SPDX-License-Identifier: Apache-2.0
/// @file
/// Greedy CTC (connectionist temporal classification) decoding, for speech and text recognition.
///
/// `<pluck/heads.h>` has the rules that all decoders share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/heads/classify.h>

#include <array>
#include <cstddef>

namespace pluck {

/// Options for `ctc_out`.
struct CtcOptions {
  /// The blank token, in [-V, V) for a vocabulary of V tokens. A negative value counts from the
  /// end.
  std::ptrdiff_t blank = 0;

  constexpr CtcOptions& set_blank(std::ptrdiff_t value) {
    blank = value;
    return *this;
  }
};

/// Takes the best token of each frame, and removes repeats and blanks. `scores` has shape [T, V],
/// for T frames and V tokens. `tokens` has shape [n]. So does `frames`, which receives the frame of
/// this call at which each token begins. As in `argmax_out`, NaN counts as the best score.
///
/// To decode a stream in chunks, keep one scalar integer tensor, initialize it to the blank, and
/// pass it as both `previous` and `last`. `previous` is the best token of the frame before this
/// chunk, and gives `index_out_of_range` unless it is in [0, V). `last` receives the best token of
/// this chunk's last frame, or `previous` if T is 0.
///
/// An output capacity of T tokens saves a counting pass. Needs no scratch memory.
/// @in_place last: previous
Error ctc_out(KernelContext& ctx, const TensorView& scores, OptionalInput previous, Output tokens,
              OptionalOutput last = none, OptionalOutput frames = none,
              const CtcOptions& options = {});
std::array<Shape, 3> ctc_shape(const TensorView& scores, OptionalInput previous,
                               const CtcOptions& options = {});
ScratchSize ctc_scratch(const TensorView& scores, OptionalInput previous,
                        const CtcOptions& options = {});

/// Computes the probability of the best token in each of the given frames. If you pass the `frames`
/// that `ctc_out` returned for the same scores, the results are the confidences of its tokens.
/// Probabilities are computed as in `classify_out`.
///
/// `scores` has shape [T, V], where V is at least 1. `frames` and the f32 output `confidences` have
/// shape [n]. A frame outside [0, T) gives `index_out_of_range`. Needs no scratch memory.
Error ctc_confidence_out(KernelContext& ctx, const TensorView& scores, const TensorView& frames,
                         Quantization quantization, Output confidences,
                         const ClassifyOptions& options = {});
Shape ctc_confidence_shape(const TensorView& scores, const TensorView& frames,
                           Quantization quantization, const ClassifyOptions& options = {});
ScratchSize ctc_confidence_scratch(const TensorView& scores, const TensorView& frames,
                                   Quantization quantization, const ClassifyOptions& options = {});

}  // namespace pluck
