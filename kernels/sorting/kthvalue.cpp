// SPDX-License-Identifier: Apache-2.0
#include <pluck/ordering.h>

#include "kernels/sorting/loops/radix_select.h"
#include "kernels/sorting/loops/short/short_lines.h"
#include "kernels/sorting/order_lines.h"

namespace pluck {

using namespace detail;

namespace {

// A broadcast line may be of any length, and is in order as it stands.
void kth_of_equals(LineTask& line) {
  do {
    if (line.values.is_given()) copy_element(line.values.first, line.run.first, line.values.width);
    if (line.indices.is_given()) line.indices.set(0, line.k - 1);
  } while (line.advance());
}

void kth_of_lines(LineTask& line) {
  if (!remain_after_lanes(line)) return;
  if (line.k > tuning::kMostSelectedByList || !fits_list(line.run, line.k))
    return radix_select(line);
  insert_in_range(line);
}

PLUCK_ALWAYS_INLINE bool plan_kthvalue(Call& call, LinePlan& plan, std::ptrdiff_t k) {
  return plan.check_data(call) && ((k >= 1 && k <= plan.length()) ||
                                   call.fail(Error::invalid_argument, "k", k, plan.length()));
}

}  // namespace

Error kthvalue_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k,
                   OptionalOutput values, OptionalOutput indices, const KthvalueOptions& options) {
  static constexpr ScratchSize kNoScratch;
  Call call(ctx, "kthvalue");
  LinePlan plan = {data, options.axis, 1, options.keepdims};
  LineJob job(plan, values.get(), indices.get());
  if (plan_kthvalue(call, plan, k) && job.place(call, kNoScratch) && !plan.is_empty()) {
    const LineTask& line = job.first_line(ctx.isa(), Order::least_first, k);
    job.run(ctx, line.run.step == 0 ? kth_of_equals : kth_of_lines);
  }
  return call.finish();
}

Shape kthvalue_shape(const TensorView& data, std::ptrdiff_t k, const KthvalueOptions& options) {
  Query query;
  LinePlan plan = {data, options.axis, 1, options.keepdims};
  return query.answer(plan_kthvalue(query.call(), plan, k) ? plan.shape() : Shape());
}

ScratchSize kthvalue_scratch(const TensorView& data, std::ptrdiff_t k,
                             const KthvalueOptions& options) {
  return no_scratch(kthvalue_shape(data, k, options));
}

}  // namespace pluck
