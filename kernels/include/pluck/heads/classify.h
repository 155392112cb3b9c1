// SPDX-License-Identifier: Apache-2.0
/// @file
/// Finds a classifier's most likely classes.
///
/// `<pluck/heads.h>` has the rules that all decoders share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstddef>
#include <cstdint>

namespace pluck {

/// The function that turns a model's scores into probabilities.
enum class Activation : std::uint8_t {
  softmax,   ///< The scores are logits of mutually exclusive classes.
  sigmoid,   ///< The scores are logits of independent labels.
  identity,  ///< The scores are already probabilities.
};

/// Options for `classify_out` and `ctc_confidence_out`.
struct ClassifyOptions {
  /// The function that turns the scores into probabilities.
  Activation activation = Activation::softmax;

  constexpr ClassifyOptions& set_activation(Activation value) {
    activation = value;
    return *this;
  }
};

/// Finds the `k` best classes, and their probabilities. `scores` has shape [C], and `k` must be in
/// [0, C]. `labels` and `probabilities` have shape [k]. As in `topk_out`, NaN ranks first.
///
/// The minimum scratch size is under 256 bytes. With that much, the kernel makes one pass over the
/// scores for every 31 labels. With the `best` size, it makes one pass in total.
Error classify_out(KernelContext& ctx, const TensorView& scores, Quantization quantization,
                   std::ptrdiff_t k, Output labels, OptionalOutput probabilities = none,
                   const ClassifyOptions& options = {});
Shape classify_shape(const TensorView& scores, Quantization quantization, std::ptrdiff_t k,
                     const ClassifyOptions& options = {});
ScratchSize classify_scratch(const TensorView& scores, Quantization quantization, std::ptrdiff_t k,
                             const ClassifyOptions& options = {});

}  // namespace pluck
