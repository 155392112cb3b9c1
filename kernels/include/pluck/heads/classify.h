// The likeliest classes. <pluck/heads.h> has the rules that all heads share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstddef>
#include <cstdint>

namespace pluck {

/// What turns a model's scores into probabilities.
enum class Activation : std::uint8_t {
  softmax,   ///< They are logits of classes that exclude each other.
  sigmoid,   ///< They are logits of independent labels.
  identity,  ///< They are probabilities already.
};

struct ClassifyOptions {
  Activation activation = Activation::softmax;

  constexpr ClassifyOptions& set_activation(Activation value) {
    activation = value;
    return *this;
  }
};

/// The `k` best of `scores` [C], where 0 <= k <= C: their `labels` [k] and `probabilities` [k]. As
/// in `topk_out`, a NaN ranks first. The least scratch is under 256 bytes; it takes one pass
/// over the scores for every 31 labels, and the best scratch one pass in all.
Error classify_out(KernelContext& ctx, const TensorView& scores, Quantization quantization,
                   std::ptrdiff_t k, Output labels, OptionalOutput probabilities = none,
                   const ClassifyOptions& options = {});
Shape classify_shape(const TensorView& scores, Quantization quantization, std::ptrdiff_t k,
                     const ClassifyOptions& options = {});
ScratchSize classify_scratch(const TensorView& scores, Quantization quantization, std::ptrdiff_t k,
                             const ClassifyOptions& options = {});

}  // namespace pluck
