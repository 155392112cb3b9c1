// SPDX-License-Identifier: Apache-2.0
#include <pluck/compare.h>

#include "kernels/common/keys/threshold_keys.h"
#include "kernels/common/map_loop.h"
#include "kernels/elementwise/loops/in_range.h"
#include "runtime/broadcast.h"

namespace pluck::detail {

// What to write if the first input is less than the second, if they are equal, and otherwise, which
// includes NaN. Some relations need the inputs swapped.
struct Comparison {
  Dtype dtype;
  bool swaps;
  Byte otherwise;
  Byte if_equal;
  Byte if_less;
};

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/compare_pairs.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

Comparison comparison_of(Dtype dtype, Relation relation) {
  if (relation == Relation::equal) return {dtype, false, 0, 1, 0};
  if (relation == Relation::not_equal) return {dtype, false, 1, 0, 1};
  const bool swaps = relation == Relation::greater || relation == Relation::greater_equal;
  if (relation == Relation::less || relation == Relation::greater) return {dtype, swaps, 0, 0, 1};
  // Without NaNs, a <= b unless b < a, which is one test.
  return is_floating(dtype) ? Comparison{dtype, swaps, 0, 1, 1}
                            : Comparison{dtype, !swaps, 1, 1, 0};
}

bool check_relation(Call& call, Relation relation) {
  return relation <= Relation::greater_equal ||
         call.fail(Error::invalid_argument, "relation", static_cast<std::ptrdiff_t>(relation));
}

bool plan(Call& call, const TensorView& a, const TensorView& b, Relation relation, Shape& shape) {
  if (!call.input(a, kData, "a") || !call.input(b, exactly(a.dtype()), "b") ||
      !check_relation(call, relation)) {
    return false;
  }
  shape = a.shape();
  return broadcast_with(call, shape, b.shape(), "b");
}

bool plan(Call& call, const TensorView& a, double value, Relation relation) {
  return call.input(a, kData, "a") && check_relation(call, relation) &&
         (!is_nan_threshold(value) || call.fail_nan("value"));
}

}  // namespace
}  // namespace detail

using namespace detail;

Error compare_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Relation relation,
                  Output mask) {
  Call call(ctx, "compare");
  Shape shape = Access::uncleared_shape();
  if (plan(call, a, b, relation, shape) && call.output(*mask, shape, kMask, "mask")) {
    set_shape(*mask, shape);
    const Comparison comparison = comparison_of(a.dtype(), relation);
    map(ctx, *mask, {comparison.swaps ? b : a, comparison.swaps ? a : b},
        PLUCK_FOR_ISA(ctx.isa(), compare_loop)(comparison), &comparison);
  }
  return call.finish();
}

Shape compare_shape(const TensorView& a, const TensorView& b, Relation relation) {
  Query query;
  Shape shape;
  plan(query.call(), a, b, relation, shape);
  return query.answer(shape);
}

ScratchSize compare_scratch(const TensorView& a, const TensorView& b, Relation relation) {
  return no_scratch(compare_shape(a, b, relation));
}

Error compare_scalar_out(KernelContext& ctx, const TensorView& a, double value, Relation relation,
                         Output mask) {
  Call call(ctx, "compare_scalar");
  if (plan(call, a, value, relation) && call.output(*mask, a.shape(), kMask, "mask")) {
    set_shape(*mask, a.shape());
    RankRange range = range_where(a.dtype(), relation, value);
    map(ctx, *mask, a, in_range_loop(ctx.isa(), a.dtype(), range), &range);
  }
  return call.finish();
}

Shape compare_scalar_shape(const TensorView& a, double value, Relation relation) {
  Query query;
  plan(query.call(), a, value, relation);
  return query.answer(a.shape());
}

ScratchSize compare_scalar_scratch(const TensorView& a, double value, Relation relation) {
  return no_scratch(compare_scalar_shape(a, value, relation));
}

}  // namespace pluck
