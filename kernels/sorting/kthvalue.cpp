#include <pluck/ordering.h>

#include "kernels/sorting/loops/radix_select.h"
#include "kernels/sorting/loops/short/short_lines.h"
#include "kernels/sorting/order_lines.h"

namespace pluck {

using namespace detail;

namespace {

// A broadcast line may be of any length, and is in order as it stands.
void kth_of_equals(const LineTask& line) {
  if (line.values.is_given()) copy_element(line.values.first, line.run.first, line.values.width);
  if (line.indices.is_given()) line.indices.set(0, line.k - 1);
}

void kth_of_lines(LineTask& line) {
  if (!remain_after_lanes(line)) return;
  const KeyRun& run = line.run;
  const bool is_short = line.k <= tuning::kMostSelectedByList && run.step != 0;
  if (is_short && fits_list(run, line.k)) return static_cast<void>(insert_in_range(line));
  do {
    run.step == 0 ? kth_of_equals(line) : radix_select(line);
  } while (line.advance());
}

PLUCK_ALWAYS_INLINE bool plan_kthvalue(Call& call, LinePlan& plan, std::ptrdiff_t k) {
  return plan.check_data(call) && ((k >= 1 && k <= plan.length()) ||
                                   call.fail(Error::invalid_argument, "k", k, plan.length()));
}

}  // namespace

Error kthvalue_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k,
                   OptionalOutput values, OptionalOutput indices, const KthvalueOptions& options) {
  Call call(ctx, "kthvalue");
  LinePlan plan = {data, options.axis, 1, options.keepdims};
  LineJob job(plan, values.get(), indices.get());
  if (plan_kthvalue(call, plan, k) && job.place(call, {}) && !plan.is_empty()) {
    job.first_line(ctx.isa(), Order::least_first, k);
    job.run(ctx, kth_of_lines);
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
