// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/sums/reduce_op.h"

#include "kernels/reduction/sums/reduce_axes.h"

namespace pluck::detail {
namespace {

struct ReducePlan {
  AxisSet axes;
  // For each result.
  std::ptrdiff_t terms;
};

PLUCK_FAST_INLINE bool read_axes(Call& call, const IntList& list, int rank, AxisSet& axes) {
  if (!list.ok()) return call.fail({Error::invalid_argument, Cause::bad_list}, "axes", 0, kMaxRank);
  const int count = greater(rank, 1);
  for (const std::int64_t& entry : list) {
    const auto low = static_cast<std::int32_t>(entry);
    const auto axis = static_cast<unsigned>(low < 0 ? low + count : low);
    if (low != entry || axis >= static_cast<unsigned>(count) || (axes >> axis & 1U) != 0) {
      return call.fail_wide(Error::invalid_axis, "axes", entry, rank);
    }
    axes |= AxisSet{1} << axis;
  }
  return true;
}

// Part of a valid shape cannot overflow, so it needs no ShapeBuilder.
PLUCK_FAST_INLINE bool plan_shape(Call& call, ReduceKind kind, const TensorView& data,
                                  const ReduceOptions& options, ReducePlan& plan, Shape& shape) {
  if (!call.input(data, kind.data, "data")) return false;
  AxisSet axes = 0;
  if (!options.axes) {
    axes = ~axes >> (32 - greater(data.rank(), 1));
  } else if (!read_axes(call, *options.axes, data.rank(), axes)) {
    return false;
  }
  plan.axes = axes;
  std::ptrdiff_t terms = 1;
  std::ptrdiff_t count = 1;
  int rank = 0;
  for (const std::ptrdiff_t size : data.shape()) {
    const bool is_kept = (axes & 1U) == 0;
    axes >>= 1;
    (is_kept ? count : terms) *= size;
    if (is_kept || options.keepdims) Access::sizes(shape)[rank++] = is_kept ? size : 1;
  }
  Access::count(shape) = count;
  Access::rank(shape) = static_cast<std::uint8_t>(rank);
  plan.terms = terms;
  return terms != 0 || !kind.needs_terms || call.fail(Error::invalid_argument, "data", 0, 1);
}

}  // namespace

Shape reduced_shape(ReduceKind kind, const TensorView& data, const ReduceOptions& options) {
  Query query;
  ReducePlan plan{};
  Shape shape;
  plan_shape(query.call(), kind, data, options, plan, shape);
  return query.answer(shape);
}

Error reduce_out(KernelContext& ctx, const TensorView& data, Tensor& out,
                 const ReduceOptions& options, const ReduceOp& op, Role out_role,
                 Reducer& reducer) {
  Call call(ctx, op.name);
  ReducePlan plan{};
  bool is_accepted = false;
  // The shape leaves the stack before the driver needs it.
  {
    Shape shape = Access::uncleared_shape();
    reducer.out_width = Access::width(out);
    is_accepted = plan_shape(call, op.kind, data, options, plan, shape) &&
                  call.output(out, shape, out_role, "out") &&
                  op.prepare(call, reducer, data.dtype(), plan.terms);
    if (is_accepted) set_shape(out, shape);
  }
  if (is_accepted) reduce_axes(ctx, data, plan.axes, plan.terms, out, reducer);
  return call.finish();
}

}  // namespace pluck::detail
