#include <pluck/ordering.h>

#include "kernels/sorting/loops/radix_select.h"
#include "kernels/sorting/loops/short/insertion_list.h"
#include "kernels/sorting/loops/short/short_lines.h"
#include "kernels/sorting/order_lines.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck {

using namespace detail;

namespace {

void write_entry(const LineTask& line, std::ptrdiff_t position) {
  if (line.values.is_given()) {
    copy_element(line.values.first, line.run.at(position), line.values.width);
  }
  if (line.indices.is_given()) store_index(line.indices.first, line.indices.width, position);
}

// A broadcast line may be of any length, and is in order as it stands.
void kth_of_equals(const LineTask& line) { write_entry(line, line.k - 1); }

void kth_by_rank(const LineTask& line) {
  std::uint32_t positions[tuning::kLongestRankSorted];
  rank_short_line(line.isa, line.run, positions);
  write_entry(line, static_cast<std::ptrdiff_t>(positions[line.k - 1]));
}

void kth_by_insertion(const LineTask& line) {
  std::uint32_t positions[kLongestList];
  insert_best(line.run, line.k, positions);
  write_entry(line, static_cast<std::ptrdiff_t>(positions[line.k - 1]));
}

void kth_by_radix(const LineTask& line) {
  write_entry(line, radix_select(line.isa, line.run, line.k));
}

LineMethod choose_kthvalue(const LineTask& line) {
  if (line.run.step == 0) return kth_of_equals;
  if (kHasShortLines && ranks_quicker_than_radix(line.run)) return kth_by_rank;
  return !kPreferSize && is_quick_to_insert(line.run, line.k) ? kth_by_insertion : kth_by_radix;
}

bool plan_kthvalue(Call& call, LinePlan& plan, std::ptrdiff_t k) {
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
    job.run(ctx, choose_kthvalue(job.first_line(ctx.isa(), Order::least_first, k)));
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
