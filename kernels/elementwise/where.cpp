#include <pluck/copy.h>

#include "kernels/elementwise/select.h"
#include "runtime/broadcast.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

bool plan_where(Call& call, const TensorView& mask, const TensorView& a, const TensorView& b,
                Shape& shape) {
  if (!call.input(mask, kMask, "mask") || !call.input(a, kData, "a") ||
      !call.input(b, exactly(a.dtype()), "b")) {
    return false;
  }
  shape = mask.shape();
  return broadcast_with(call, shape, a.shape(), "a") && broadcast_with(call, shape, b.shape(), "b");
}

}  // namespace
}  // namespace detail

using namespace detail;

Error where_out(KernelContext& ctx, const TensorView& mask, const TensorView& a,
                const TensorView& b, Output out) {
  constexpr InputSet kAnyInput = 0b111;
  Call call(ctx, "where");
  Shape shape;
  if (plan_where(call, mask, a, b, shape) &&
      call.output(*out, shape, exactly(a.dtype()), "out", kAnyInput)) {
    set_shape(*out, shape);
    select_views(ctx, mask, a, b, *out);
  }
  return call.finish();
}

Shape where_shape(const TensorView& mask, const TensorView& a, const TensorView& b) {
  Query query;
  Shape shape;
  plan_where(query.call(), mask, a, b, shape);
  return query.answer(shape);
}

ScratchSize where_scratch(const TensorView& mask, const TensorView& a, const TensorView& b) {
  return no_scratch(where_shape(mask, a, b));
}

}  // namespace pluck
