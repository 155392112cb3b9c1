// SPDX-License-Identifier: Apache-2.0
// What the heads that draw a token share.
#pragma once

#include <pluck/heads/sample.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/elementwise/loops/exponential.h"
#include "kernels/heads/scores.h"
#include "kernels/reduction/kahan_sum.h"

namespace pluck::detail {

struct SamplePlan {
  Scores logits;
  // The most tokens to draw from.
  std::ptrdiff_t candidates = 0;
  // Whether that limit is `max_candidates`, and below the size of the vocabulary.
  bool is_capped = false;

  // One more than the cap shows whether it cut anything off.
  std::ptrdiff_t ranked() const { return candidates + (is_capped ? 1 : 0); }
  // The keys of the logits that may be drawn.
  KeyRange drawable() const {
    if (!is_floating(logits.dtype)) return {};
    return {logits.numbers().least + 1, keys_of_numbers(logits.dtype).most};
  }
};

PLUCK_FAST_INLINE bool plan_sample(Call& call, const TensorView& scores, Quantization quantization,
                                   float random, const SampleOptions& options, SamplePlan& plan) {
  const bool is_greedy = is_zero(options.temperature);
  if (!plan.logits.read(call, scores, 1, "scores", quantization) ||
      !check_at_least(call, scores.count(), 1, "scores") ||
      !check_fraction(call, random, "random") ||
      !(is_greedy || check_scale(call, options.temperature, "temperature")) ||
      !check_at_least(call, options.top_k.value_or(1), 1, "top_k") ||
      !check_fraction(call, options.top_p, "top_p") ||
      !check_fraction(call, options.min_p, "min_p") ||
      !check_at_least(call, options.max_candidates, 1, "max_candidates")) {
    return false;
  }
  plan.candidates =
      is_greedy ? 1 : lesser(options.top_k.value_or(options.max_candidates), scores.count());
  plan.is_capped = !is_greedy && !options.top_k && plan.candidates < scores.count();
  return true;
}

// Also beside a peak of +inf, its equals weigh 1.
PLUCK_ALWAYS_INLINE float weight_below(float logit, float peak, float factor) {
  return bits_of(logit) == bits_of(peak) ? 1.0F : weight_of(logit, peak, factor);
}

// The weights of the ranked tokens that are still kept. The best weighs 1, and always stays.
class Distribution {
 public:
  Distribution(std::uint32_t* weights, std::ptrdiff_t count) : weights_(weights), count_(count) {}

  template <class Logit>
  PLUCK_ALWAYS_INLINE void weigh(Logit logit_of_rank, float peak, float factor) {
    for (std::ptrdiff_t i = 0; i < count_; ++i) {
      store(weights_ + i, weight_below(logit_of_rank(i), peak, factor));
    }
  }

  float total() const {
    KahanSum sum;
    for (std::ptrdiff_t i = 0; i < count_; ++i) sum.add(weight(i));
    return sum.value();
  }

  void keep_nucleus(float mass) {
    KahanSum reached;
    std::ptrdiff_t kept = 0;
    do {
      reached.add(weight(kept++));
    } while (kept != count_ && reached.value() < mass);
    count_ = kept;
  }

  void drop_below(float least) {
    while (weight(count_ - 1) < least) --count_;
  }

  void drop_impossible() {
    while (is_zero(weight(count_ - 1))) --count_;
  }

  // Keeps at most `count` tokens, and says whether there were more.
  bool cut(std::ptrdiff_t count) {
    const bool has_more = count_ > count;
    count_ = lesser(count_, count);
    return has_more;
  }

  std::ptrdiff_t draw(float random) const {
    const float target = random * total();
    KahanSum reached;
    std::ptrdiff_t i = 0;
    for (; i != count_ - 1; ++i) {
      reached.add(weight(i));
      if (reached.value() > target) break;
    }
    return i;
  }

 private:
  float weight(std::ptrdiff_t i) const { return load<float>(weights_ + i); }

  std::uint32_t* weights_;
  std::ptrdiff_t count_;
};

}  // namespace pluck::detail
