#include <pluck/heads/sample.h>

#include "kernels/elementwise/loops/exponential.h"
#include "kernels/elementwise/quantization_check.h"
#include "kernels/heads/attributes.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/ranking.h"
#include "kernels/heads/scores.h"
#include "kernels/reduction/kahan_sum.h"
#include "kernels/reduction/load_f32.h"
#include "kernels/reduction/softmax_weights.h"

namespace pluck {
namespace detail {
namespace {

struct Plan {
  Scores logits;
  // The most tokens to draw from.
  std::ptrdiff_t candidates = 0;
  // Whether that limit is `max_candidates`, and below the size of the vocabulary.
  bool is_capped = false;

  // One more than the cap shows whether it cut anything off.
  std::ptrdiff_t ranked() const { return candidates + (is_capped ? 1 : 0); }
  ScratchSize scratch() const { return fixed_size(Ranking::layout(ranked())); }
};

PLUCK_FAST_INLINE bool make_plan(Call& call, const TensorView& scores, Quantization quantization,
                                 float random, const SampleOptions& options, Plan& plan) {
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

// The ranked tokens, with their weights in place of their keys. The best weighs 1.
class Distribution {
 public:
  Distribution(Isa isa, const Plan& plan, const SampleOptions& options, const Ranking& ranking,
               std::ptrdiff_t count)
      : weights_(ranking.keys), count_(count) {
    const KeyRun run = plan.logits.run(plan.logits.first, 0);
    const float factor = logit_factor(plan.logits.quantization.scale, options.temperature);
    const float peak = load_as_f32(run.at(ranking.position(0)), run.dtype);
    for (std::ptrdiff_t i = 0; i < count_; ++i) {
      const float logit = load_as_f32(run.at(ranking.position(i)), run.dtype);
      store(weights_ + i, bits_of(logit) == bits_of(peak) ? 1.0F : weight_of(logit, peak, factor));
    }
    if (bits_of(options.top_p) != kOneBits) {
      // Past the cap only the vocabulary has the total.
      const float mass = count_ <= plan.candidates ? total() : total_weight(isa, run, peak, factor);
      keep_nucleus(options.top_p * mass);
    }
    while (is_zero(weight(count_ - 1)) || weight(count_ - 1) < options.min_p) --count_;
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

  std::uint32_t* weights_;
  std::ptrdiff_t count_;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error sample_out(KernelContext& ctx, const TensorView& scores, Quantization quantization,
                 float random, Output token, OptionalOutput truncated,
                 const SampleOptions& options) {
  Call call(ctx, "sample");
  Plan plan;
  ScratchArena granted;
  if (!make_plan(call, scores, quantization, random, options, plan) ||
      !place_scalar(call, *token, scores.count() - 1, "token") ||
      (truncated && !place_scalar(call, *truncated, 1, "truncated")) ||
      !call.scratch(plan.scratch(), granted)) {
    return call.finish();
  }
  Ranking ranking(granted, plan.ranked());
  KeyRange drawable;
  if (is_floating(scores.dtype())) {
    drawable = {plan.logits.numbers().least + 1, keys_of_numbers(scores.dtype()).most};
  }
  const KeyRun run = plan.logits.run(plan.logits.first, 0);
  std::ptrdiff_t count =
      list_best(ctx.isa(), run, plan.ranked(), drawable, word_slots(ranking.positions));
  if (count < 0) {
    ranking.best.offer_run(ctx.isa(), run, drawable);
    ranking.best.sort();
    count = ranking.best.size();
  }
  if (!check_at_least(call, count, 1, "scores")) return call.finish();
  std::ptrdiff_t drawn = 0;
  bool was_cut = false;
  if (count > 1) {
    Distribution distribution(ctx.isa(), plan, options, ranking, count);
    was_cut = distribution.cut(plan.candidates);
    drawn = distribution.draw(random);
  }
  write_scalar(*token, ranking.position(drawn));
  if (truncated) write_scalar(*truncated, was_cut ? 1 : 0);
  return call.finish();
}

Shape sample_shape(const TensorView& scores, Quantization quantization, float random,
                   const SampleOptions& options) {
  const Error error = sample_scratch(scores, quantization, random, options).error;
  return error == Error::ok ? Shape() : Shape::failed(error);
}

ScratchSize sample_scratch(const TensorView& scores, Quantization quantization, float random,
                           const SampleOptions& options) {
  Query query;
  Plan plan;
  make_plan(query.call(), scores, quantization, random, options, plan);
  return query.answer(plan.scratch());
}

}  // namespace pluck
