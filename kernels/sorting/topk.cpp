// SPDX-License-Identifier: Apache-2.0
#include <pluck/ordering.h>

#include "kernels/sorting/order_lines.h"

namespace pluck {

using namespace detail;

namespace {

PLUCK_ALWAYS_INLINE bool plan_topk(Call& call, LinePlan& plan) {
  const std::ptrdiff_t k = plan.entries;
  return plan.check_data(call) && ((k >= 0 && k <= plan.length()) ||
                                   call.fail(Error::invalid_argument, "k", k, plan.length()));
}

PLUCK_ALWAYS_INLINE ScratchSize scratch_of(const LinePlan& plan, Want want) {
  return plan.is_empty() ? ScratchSize() : best_k_scratch(plan.entries, plan.length(), want);
}

}  // namespace

Error topk_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, OptionalOutput values,
               OptionalOutput indices, const TopkOptions& options) {
  Call call(ctx, "topk");
  LinePlan plan = {data, options.axis, k};
  LineJob job(plan, values.get(), indices.get());
  if (plan_topk(call, plan) && job.place(call, scratch_of(plan, want_of(indices.get()))) &&
      !plan.is_empty()) {
    LineTask& line =
        job.first_line(ctx.isa(), options.largest ? Order::greatest_first : Order::least_first, k);
    // A broadcast line may be of any length, and its first elements win.
    if (line.run.step == 0) line.run.count = k;
    job.run(ctx, topk_of_lines);
  }
  return call.finish();
}

Shape topk_shape(const TensorView& data, std::ptrdiff_t k, const TopkOptions& options) {
  Query query;
  LinePlan plan = {data, options.axis, k};
  return query.answer(plan_topk(query.call(), plan) ? plan.shape() : Shape());
}

ScratchSize topk_scratch(const TensorView& data, std::ptrdiff_t k, Want want,
                         const TopkOptions& options) {
  Query query;
  LinePlan plan = {data, options.axis, k};
  const bool planned = plan_topk(query.call(), plan) && check_want(query.call(), want);
  return query.answer(planned ? scratch_of(plan, want) : ScratchSize());
}

}  // namespace pluck
