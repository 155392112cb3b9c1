#include <pluck/compare.h>

#include "kernels/common/keys/threshold_keys.h"
#include "kernels/elementwise/loops/compare_pairs.h"
#include "kernels/elementwise/loops/in_range.h"
#include "runtime/broadcast.h"

namespace pluck {
namespace detail {
namespace {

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
  Shape shape;
  if (plan(call, a, b, relation, shape) && call.output(*mask, shape, kMask, "mask")) {
    set_shape(*mask, shape);
    const Comparison comparison = comparison_of(a.dtype(), relation);
    map(ctx, *mask, {a, b}, compare_loop(ctx.isa(), a.dtype()), &comparison);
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
    const RankRange range = range_where(a.dtype(), relation, value);
    map(ctx, *mask, {a}, in_range_loop(ctx.isa(), a.dtype()), &range);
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
