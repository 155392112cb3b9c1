// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/sample.h>

#include "kernels/common/tuning.h"
#include "kernels/heads/each_hit.h"
#include "kernels/heads/ordinals.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/ranking.h"
#include "kernels/heads/tokens/sampling.h"
#include "kernels/indexing/index_check.h"
#include "kernels/reduction/load_f32.h"
#include "kernels/reduction/softmax/softmax_weights.h"

namespace pluck {
namespace detail {
namespace {

// Up to this scale no logit overflows, so their f32 values are in the order of the stored ones.
constexpr std::int32_t kLargestScaleBits = power_of_two_bits(110);

constexpr std::uint32_t kKeyOfMinusInfinity = kSignBit<std::uint32_t> - kInfinityBits;
constexpr KeyRange kDrawable = {kKeyOfMinusInfinity + 1, kAllBits<std::uint32_t> - 1};  // No NaN.

// Ranks the logits after their penalties. Only those of the history change, so the others can be
// ranked as they are stored.
class PenalizedSampler {
 public:
  PLUCK_NOINLINE bool plan(Call& call, const TensorView& scores, Quantization quantization,
                           const TensorView& history, float random,
                           const SamplePenalties& penalties, const SampleOptions& options) {
    if (!plan_sample(call, scores, quantization, random, options, plan_)) return false;
    if (bits_of(quantization.scale) > kLargestScaleBits) {
      return call.fail_real(Cause::bad_real, "scale", quantization.scale);
    }
    seen_ = history.count();
    return call.input(history, kIndices, "history") &&
           call.same_rank(history.rank(), 1, "history") &&
           call.size_at_most(seen_, INT32_MAX, "history", 0) &&
           check_scale(call, penalties.repetition_penalty, "repetition_penalty") &&
           check_finite(call, penalties.frequency_penalty, "frequency_penalty") &&
           check_finite(call, penalties.presence_penalty, "presence_penalty");
  }

  PLUCK_FAST_INLINE ScratchSize scratch() const {
    ScratchLayout layout = ScratchLayout().add(plan_.ranked(), 12).add(seen_, 8);
    const std::size_t least = layout.bytes();
    const bool is_short = vocabulary() / tuning::kDequantizedTokensPerCandidate < plan_.ranked();
    return {least, is_short ? layout.add(vocabulary(), 4).bytes() : least};
  }

  // Lists the best tokens with the keys of their f32 logits, and returns how many there are.
  PLUCK_ALWAYS_INLINE std::ptrdiff_t rank(Isa isa, const ScratchArena& granted,
                                          const TensorView& history,
                                          const SamplePenalties& penalties,
                                          const SampleOptions& options) {
    ranked_.keys = Ranking(granted, 1).keys;
    ranked_.positions = ranked_.keys + plan_.ranked();
    penalized_.keys = weights() + plan_.ranked();
    penalized_.positions = penalized_.keys + seen_;
    const bool needs_total = plan_.is_capped && bits_of(options.top_p) != kOneBits;
    // The list has no loop for f32 keys in a build without f32 data.
    constexpr bool kRanksFloats = !kPreferSize && is_built(Dtype::f32);
    if (kRanksFloats && granted.available() > scratch().least && !needs_total) {
      const KeyRun logits = dequantized_run();
      if (is_quick_to_scan(logits, plan_.ranked()) || is_quick_to_insert(logits, plan_.ranked())) {
        penalize_all(history, penalties);
        return rank_all(isa);
      }
    }
    if (seen_ != 0) penalize_in_order(history, penalties);
    return rank_stored(isa);
  }

  // Returns the rank that `random` picks among the `count` > 1 best.
  PLUCK_NOINLINE std::ptrdiff_t draw(Isa isa, std::ptrdiff_t count, float random,
                                     bool is_temperature_last, const SampleOptions& options,
                                     bool& was_cut) const {
    const auto logit = [&](std::ptrdiff_t rank) { return f32_of_key(ranked_.get(rank).key); };
    const bool has_nucleus = bits_of(options.top_p) != kOneBits;
    // With nothing to filter, the order makes no difference.
    const bool weighs_twice = is_temperature_last && (has_nucleus || !is_zero(options.min_p));
    const float temperature = weighs_twice ? 1 : options.temperature, peak = logit(0);
    Distribution distribution(weights(), count);
    distribution.weigh(logit, peak, logit_factor(1, temperature));
    if (has_nucleus) {
      distribution.keep_nucleus(options.top_p * (count <= plan_.candidates
                                                     ? distribution.total()
                                                     : vocabulary_total(isa, peak, temperature)));
    }
    distribution.drop_below(options.min_p);
    if (weighs_twice) distribution.weigh(logit, peak, logit_factor(1, options.temperature));
    distribution.drop_impossible();
    was_cut = distribution.cut(plan_.candidates);
    return distribution.draw(random);
  }

  std::ptrdiff_t token(std::ptrdiff_t rank) const {
    return load<std::int32_t>(ranked_.positions + rank);
  }

 private:
  std::ptrdiff_t vocabulary() const { return plan_.logits.axis[0].size; }
  KeyRun run() const { return plan_.logits.run(plan_.logits.first, 0); }
  std::uint32_t* weights() const { return ranked_.positions + plan_.ranked(); }
  // The token of entry `i` of the penalized, or the vocabulary's end after the last.
  std::ptrdiff_t seen_token(std::ptrdiff_t i) const {
    return i == seen_ ? vocabulary() : load<std::int32_t>(penalized_.positions + i);
  }

  // The key of a logit after the penalties for occurring so many `times`.
  std::uint32_t penalized_key(std::uint32_t token, std::ptrdiff_t times,
                              const SamplePenalties& penalties) const {
    float logit = plan_.logits.value(run().at(static_cast<std::ptrdiff_t>(token)));
    logit = bits_of(logit) > 0 ? logit / penalties.repetition_penalty
                               : rounded(logit * penalties.repetition_penalty);
    logit -= rounded(to_float(times) * penalties.frequency_penalty) + penalties.presence_penalty;
    return is_nan(logit) ? kKeyOfMinusInfinity : key_of_f32(logit);
  }

  void read_history(const TensorView& history) const {
    const Byte* const first = bytes_of(history);
    const std::ptrdiff_t length = seen_, step = step_of(history, 0), width = width_of(history);
    std::uint32_t* const tokens = penalized_.positions;
    for (std::ptrdiff_t i = 0; i != length; ++i) {
      tokens[i] = static_cast<std::uint32_t>(load_index(first + i * step, width));
    }
  }

  // Lists each token of the history once, in order, with its new logit.
  PLUCK_NOINLINE void penalize_in_order(const TensorView& history,
                                        const SamplePenalties& penalties) {
    read_history(history);
    const KeyedPositions list = penalized_;
    const std::ptrdiff_t length = std::exchange(seen_, 0);
    for (std::ptrdiff_t i = 0; i != length; ++i) {
      list.set(i, {~list.get(i).position, static_cast<std::uint32_t>(i)});
    }
    quick_sort(list, length);
    for (std::ptrdiff_t first = 0, end = 0; first != length; first = end) {
      const std::uint32_t token = ~list.get(first).key;
      while (end != length && list.get(end).key == ~token) ++end;
      list.set(seen_++, {penalized_key(token, end - first, penalties), token});
    }
  }

  // The best scratch has room for all logits in f32.
  std::uint32_t* all_logits() const { return penalized_.positions + seen_; }
  KeyRun dequantized_run() const {
    return {reinterpret_cast<const Byte*>(all_logits()), sizeof(float), vocabulary(), Dtype::f32,
            Order::greatest_first};
  }

  PLUCK_NOINLINE void penalize_all(const TensorView& history,
                                   const SamplePenalties& penalties) const {
    std::uint32_t* const all = all_logits();
    const std::uint32_t* const tokens = penalized_.positions;
    const std::ptrdiff_t length = seen_;
    if (length != 0) read_history(history);
    // The room serves to count first, which saves a sort.
    for (std::ptrdiff_t i = 0; i != length; ++i) all[tokens[i]] = 0;
    for (std::ptrdiff_t i = 0; i != length; ++i) ++all[tokens[i]];
    for (std::ptrdiff_t i = 0; i != length; ++i) {
      const auto times = static_cast<std::ptrdiff_t>(all[tokens[i]]);
      penalized_.keys[i] = penalized_key(tokens[i], times, penalties);
    }
    dequantize_all(all);
    for (std::ptrdiff_t i = 0; i != length; ++i) {
      store(all + tokens[i], f32_of_key(penalized_.keys[i]));
    }
  }

  PLUCK_NOINLINE std::ptrdiff_t rank_all(Isa isa) const {
    const std::ptrdiff_t count =
        list_best(isa, dequantized_run(), plan_.ranked(), kDrawable, word_slots(ranked_.positions));
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      ranked_.keys[i] = key_of_f32(load<float>(all_logits() + token(i)));
    }
    return count;
  }

  PLUCK_NOINLINE void dequantize_all(std::uint32_t* all) const {
    const Scores logits = plan_.logits;
    const auto fill = [&](auto read) PLUCK_INLINE_LAMBDA {
      const auto [count, step] = logits.axis[0];
      PLUCK_UNROLL(4)
      for (std::ptrdiff_t i = 0; i != count; ++i) store(all + i, read(logits.first + i * step));
    };
    with_ordinals(logits.dtype, [&](auto ordinals) PLUCK_INLINE_LAMBDA {
      if constexpr (!ordinals.kIsFloat) {
        fill([&](const Byte* at) { return logits.dequantized(ordinals.at(at)); });
      } else if constexpr (sizeof ordinals.most == sizeof(typename decltype(ordinals)::Lane)) {
        fill([](const Byte* at) { return load<std::uint32_t>(at); });
      } else {
        fill([dtype = logits.dtype](const Byte* at) { return load_as_f32(at, dtype); });
      }
    });
  }

  PLUCK_NOINLINE std::ptrdiff_t rank_stored(Isa isa) {
    BestK best(ranked_.keys, ranked_.positions, plan_.ranked());
    const KeyRun stored = run();
    KeyRange range = {plan_.drawable().least, plan_.logits.numbers().most};
    std::ptrdiff_t next_seen = 0;
    each_hit(isa, stored, 0, range, [&](const KeyHit& hit) PLUCK_INLINE_LAMBDA {
      while (seen_token(next_seen) < hit.position) ++next_seen;
      if (seen_token(next_seen) != hit.position) {
        best.offer(hit.key, static_cast<std::uint32_t>(hit.position));
        if (best.full()) range.raise_above(best.worst_key());
      }
      return hit.position + 1;
    });
    // The new keys are in the order of the old, so the heap stays one.
    std::uint32_t best_key = 0;
    for (std::ptrdiff_t i = 0; i != best.size(); ++i) {
      const Byte* const element = stored.at(token(i));
      const std::uint32_t key = key_of_f32(plan_.logits.value(element));
      store(ranked_.keys + i, key);
      if (key > best_key) best_key = key, best_unseen_ = element;
    }
    for (std::ptrdiff_t i = 0; i != seen_; ++i) {
      const KeyedPosition entry = penalized_.get(i);
      if (kDrawable.holds(entry.key)) best.offer(entry.key, entry.position);
    }
    best.sort();
    return best.size();
  }

  // Sums the runs between the history's tokens. To sum all and subtract those would cancel.
  float vocabulary_total(Isa isa, float peak, float temperature) const {
    const float factor = logit_factor(1, temperature);
    KahanSum total;
    for (std::ptrdiff_t i = 0; i != seen_; ++i) {
      const std::uint32_t key = penalized_.get(i).key;
      if (kDrawable.holds(key)) total.add(weight_below(f32_of_key(key), peak, factor));
    }
    if (best_unseen_ == nullptr) return total.value();
    const Scores& logits = plan_.logits;
    const float share = weight_below(logits.value(best_unseen_), peak, factor);
    const float stored_peak = load_as_f32(best_unseen_, logits.dtype);
    const float stored_factor = logit_factor(logits.quantization.scale, temperature);
    for (std::ptrdiff_t i = 0; i <= seen_; ++i) {
      const std::ptrdiff_t start = i == 0 ? 0 : seen_token(i - 1) + 1;
      KeyRun between = run();
      between.count = seen_token(i) - start;
      if (between.count == 0) continue;
      between.first = between.at(start);
      total.add(rounded(share * total_weight(isa, between, stored_peak, stored_factor)));
    }
    return total.value();
  }

  SamplePlan plan_;
  // The length of the history, and after `penalize_in_order` the number of its distinct tokens.
  std::ptrdiff_t seen_ = 0;
  // Both have keys of f32 logits, and tokens. A NaN counts as -inf.
  KeyedPositions ranked_ = {};
  KeyedPositions penalized_ = {};
  // The greatest stored logit outside the history that may be drawn, after `rank_stored`.
  const Byte* best_unseen_ = nullptr;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error sample_penalized_out(KernelContext& ctx, const TensorView& scores, const TensorView& history,
                           Quantization quantization, float random,
                           const SamplePenalties& penalties, Output token, OptionalOutput truncated,
                           const SampleOptions& options) {
  Call call(ctx, "sample_penalized");
  PenalizedSampler sampler;
  ScratchArena granted;
  IndexValidity validity = IndexValidity::in_range;
  if (!sampler.plan(call, scores, quantization, history, random, penalties, options) ||
      !place_scalar(call, *token, scores.count() - 1, "token") ||
      (truncated && !place_scalar(call, *truncated, 1, "truncated")) ||
      !call.scratch(sampler.scratch(), granted) ||
      !check_indices(call, history, scores.count(), {false, OutOfRange::error}, validity,
                     "history")) {
    return call.finish();
  }
  const std::ptrdiff_t count = sampler.rank(ctx.isa(), granted, history, penalties, options);
  if (!check_at_least(call, count, 1, "scores")) return call.finish();
  bool was_cut = false;
  const std::ptrdiff_t drawn =
      count == 1
          ? 0
          : sampler.draw(ctx.isa(), count, random, penalties.temperature_last, options, was_cut);
  write_scalar(*token, sampler.token(drawn));
  if (truncated) write_scalar(*truncated, was_cut ? 1 : 0);
  return call.finish();
}

Shape sample_penalized_shape(const TensorView& scores, const TensorView& history,
                             Quantization quantization, float random,
                             const SamplePenalties& penalties, const SampleOptions& options) {
  const Error error =
      sample_penalized_scratch(scores, history, quantization, random, penalties, options).error;
  return error == Error::ok ? Shape() : Shape::failed(error);
}

ScratchSize sample_penalized_scratch(const TensorView& scores, const TensorView& history,
                                     Quantization quantization, float random,
                                     const SamplePenalties& penalties,
                                     const SampleOptions& options) {
  Query query;
  PenalizedSampler sampler;
  sampler.plan(query.call(), scores, quantization, history, random, penalties, options);
  return query.answer(sampler.scratch());
}

}  // namespace pluck
