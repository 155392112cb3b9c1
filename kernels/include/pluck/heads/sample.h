// The next token of a language model. <pluck/heads.h> has the rules that all heads share.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <cstddef>
#include <optional>

namespace pluck {

/// The steps apply in this order, as in `transformers`. The best token always stays.
struct SampleOptions {
  /// Divides the logits. 0 is greedy; otherwise it is positive, finite and not subnormal.
  float temperature = 1;
  /// Keeps this many tokens, at least 1. Of tokens tied for the last place, only the first stay.
  std::optional<std::ptrdiff_t> top_k;
  /// Keeps the fewest best tokens whose probabilities reach this sum, in [0, 1].
  float top_p = 1;
  /// Keeps the tokens that are at least this share as likely as the best, in [0, 1].
  float min_p = 0;
  /// Without `top_k`, the most tokens to draw from, at least 1. Unlike `top_k`, it leaves `top_p`
  /// measured against the whole vocabulary.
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

/// Draws the 0-d `token` from the logits `scores` [V]. The kept tokens share [0, 1] by probability,
/// best first, and `random`, which the caller draws uniformly from that range, picks one. The 0-d
/// `truncated` is 1 if `max_candidates` cut off a token that the other steps keep, and else 0.
///
/// A logit of -inf or NaN is never drawn; if there is no other, the call fails with
/// `invalid_argument`. Scratch is 8 bytes for each candidate, and at most 16 more.
Error sample_out(KernelContext& ctx, const TensorView& scores, Quantization quantization,
                 float random, Output token, OptionalOutput truncated = none,
                 const SampleOptions& options = {});
Shape sample_shape(const TensorView& scores, Quantization quantization, float random,
                   const SampleOptions& options = {});
ScratchSize sample_scratch(const TensorView& scores, Quantization quantization, float random,
                           const SampleOptions& options = {});

/// What becomes of the logit of a token that is in the history, in this order, as in llama.cpp.
struct SamplePenalties {
  /// Divides a positive logit, and multiplies any other. It is positive, finite and not subnormal.
  float repetition_penalty = 1;
  /// Subtracted for each time that the token occurs. It is finite.
  float frequency_penalty = 0;
  /// Subtracted once. It is finite.
  float presence_penalty = 0;
  /// Whether the temperature applies after `top_p` and `min_p`, as in llama.cpp, and not before.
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

/// As `sample_out`, after penalizing the tokens in the 1-d `history`, which may be empty.
/// A token outside [0, V) gives `index_out_of_range`. Logits are penalized and ranked in f32,
/// so a scale above 2^110 gives `invalid_argument`.
///
/// The least scratch is 12 bytes for each candidate, 8 for each token of the history, and at most
/// 24 more. For a vocabulary of under 64 tokens a candidate, the best has 4 more for each token.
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
