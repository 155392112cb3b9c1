// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/sample.h>

#include "kernels/heads/outputs.h"
#include "kernels/heads/ranking.h"
#include "kernels/heads/tokens/sampling.h"
#include "kernels/reduction/load_f32.h"
#include "kernels/reduction/softmax/softmax_weights.h"

namespace pluck {
namespace detail {
namespace {

ScratchSize scratch_for(const SamplePlan& plan) {
  return fixed_size(Ranking::layout(plan.ranked()));
}

// Puts the weights of the `count` ranked tokens in place of their keys.
Distribution distribution_of(Isa isa, const SamplePlan& plan, const SampleOptions& options,
                             const Ranking& ranking, std::ptrdiff_t count) {
  const KeyRun run = plan.logits.run(plan.logits.first, 0);
  const auto logit = [&](std::ptrdiff_t rank) {
    return load_as_f32(run.at(ranking.position(rank)), run.dtype);
  };
  const float factor = logit_factor(plan.logits.quantization.scale, options.temperature);
  const float peak = logit(0);
  Distribution distribution(ranking.keys, count);
  distribution.weigh(logit, peak, factor);
  if (bits_of(options.top_p) != kOneBits) {
    // Past the cap only the vocabulary has the total.
    const float mass =
        count <= plan.candidates ? distribution.total() : total_weight(isa, run, peak, factor);
    distribution.keep_nucleus(options.top_p * mass);
  }
  distribution.drop_below(options.min_p);
  distribution.drop_impossible();
  return distribution;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error sample_out(KernelContext& ctx, const TensorView& scores, Quantization quantization,
                 float random, Output token, OptionalOutput truncated,
                 const SampleOptions& options) {
  Call call(ctx, "sample");
  SamplePlan plan;
  ScratchArena granted;
  if (!plan_sample(call, scores, quantization, random, options, plan) ||
      !place_scalar(call, *token, scores.count() - 1, "token") ||
      (truncated && !place_scalar(call, *truncated, 1, "truncated")) ||
      !call.scratch(scratch_for(plan), granted)) {
    return call.finish();
  }
  Ranking ranking(granted, plan.ranked());
  const KeyRange drawable = plan.drawable();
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
    Distribution distribution = distribution_of(ctx.isa(), plan, options, ranking, count);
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
  SamplePlan plan;
  plan_sample(query.call(), scores, quantization, random, options, plan);
  return query.answer(scratch_for(plan));
}

}  // namespace pluck
