// SPDX-License-Identifier: Apache-2.0
/// @file
/// Samples the next token of a language model.
///
/// `<pluck/heads.h>` has the rules that all decoders share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstddef>
#include <optional>

namespace pluck {

/// Options for `sample_out` and `sample_penalized_out`. The steps apply in the order of the fields,
/// as in Hugging Face `transformers`. The best token is always kept.
struct SampleOptions {
  /// The logits are divided by this. 0 selects greedy decoding. Any other value must be positive,
  /// finite and not subnormal.
  float temperature = 1;
  /// If set, keeps only this many tokens, which must be at least 1. Among tokens tied for the last
  /// place, those with the lowest indices are kept.
  std::optional<std::ptrdiff_t> top_k;
  /// Keeps the smallest set of best tokens whose probabilities sum to at least this, in [0, 1].
  float top_p = 1;
  /// Keeps the tokens whose probability is at least this fraction of the best token's, in [0, 1].
  float min_p = 0;
  /// If `top_k` is not set, the maximum number of tokens to draw from, which must be at least 1.
  /// Unlike with `top_k`, `top_p` is still measured against the whole vocabulary.
  std::ptrdiff_t max_candidates = 64;

  constexpr SampleOptions& set_temperature(float value) {
    temperature = value;
    return *this;
  }
  constexpr SampleOptions& set_top_k(std::optional<std::ptrdiff_t> value) {
    top_k = value;
    return *this;
  }
  constexpr SampleOptions& set_top_p(float value) {
    top_p = value;
    return *this;
  }
  constexpr SampleOptions& set_min_p(float value) {
    min_p = value;
    return *this;
  }
  constexpr SampleOptions& set_max_candidates(std::ptrdiff_t value) {
    max_candidates = value;
    return *this;
  }
};

/// Draws a token from the logits `scores`, which have shape [V]. You supply `random`, drawn
/// uniformly from [0, 1]. The kept tokens divide that range in proportion to their probabilities,
/// best first, and the scalar `token` receives the one that `random` falls on. The scalar
/// `truncated` is set to 1 if `max_candidates` removed a token that the other steps would keep, and
/// to 0 otherwise.
///
/// A token whose logit is -inf or NaN is never drawn. If there is no other token, the call returns
/// `invalid_argument`. Needs 8 bytes of scratch memory per candidate, plus at most 16.
Error sample_out(KernelContext& ctx, const TensorView& scores, Quantization quantization,
                 float random, Output token, OptionalOutput truncated = none,
                 const SampleOptions& options = {});
Shape sample_shape(const TensorView& scores, Quantization quantization, float random,
                   const SampleOptions& options = {});
ScratchSize sample_scratch(const TensorView& scores, Quantization quantization, float random,
                           const SampleOptions& options = {});

/// The penalties for the logit of a token that occurs in the history. They apply in the order of
/// the fields, as in llama.cpp.
struct SamplePenalties {
  /// A positive logit is divided by this, and any other is multiplied by it. It must be positive,
  /// finite and not subnormal.
  float repetition_penalty = 1;
  /// Subtracted from the logit once for each occurrence of the token. It must be finite.
  float frequency_penalty = 0;
  /// Subtracted from the logit once. It must be finite.
  float presence_penalty = 0;
  /// If true, the temperature applies after `top_p` and `min_p`, as in llama.cpp, instead of before
  /// them.
  bool temperature_last = false;

  constexpr SamplePenalties& set_repetition_penalty(float value) {
    repetition_penalty = value;
    return *this;
  }
  constexpr SamplePenalties& set_frequency_penalty(float value) {
    frequency_penalty = value;
    return *this;
  }
  constexpr SamplePenalties& set_presence_penalty(float value) {
    presence_penalty = value;
    return *this;
  }
  constexpr SamplePenalties& set_temperature_last(bool value) {
    temperature_last = value;
    return *this;
  }
};

/// Draws a token as `sample_out` does, after penalizing the tokens in `history`. `history` is 1-d
/// and may be empty. A token in it that is outside [0, V) gives `index_out_of_range`. Logits are
/// penalized and ranked in f32, so a quantization scale above 2^110 gives `invalid_argument`.
///
/// The minimum scratch size is 12 bytes per candidate, plus 8 per token of the history, plus at
/// most 24. If V is less than 64 times the number of candidates, the `best` size adds 4 bytes per
/// token of the vocabulary.
Error sample_penalized_out(KernelContext& ctx, const TensorView& scores, const TensorView& history,
                           Quantization quantization, float random,
                           const SamplePenalties& penalties, Output token,
                           OptionalOutput truncated = none, const SampleOptions& options = {});
Shape sample_penalized_shape(const TensorView& scores, const TensorView& history,
                             Quantization quantization, float random,
                             const SamplePenalties& penalties, const SampleOptions& options = {});
ScratchSize sample_penalized_scratch(const TensorView& scores, const TensorView& history,
                                     Quantization quantization, float random,
                                     const SamplePenalties& penalties,
                                     const SampleOptions& options = {});

}  // namespace pluck
