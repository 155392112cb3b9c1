// SPDX-License-Identifier: Apache-2.0
#include <pluck/layout.h>

#include "kernels/layout/copy_region.h"
#include "kernels/layout/layout_checks.h"

namespace pluck {
namespace detail {
namespace {

// A call remembers only a few inputs, so it gets the first one, and any that it will reject.
template <bool kIsQuery>
PLUCK_FAST_INLINE bool check_further_input(Call& call, const TensorView& part, Dtype dtype) {
  const bool is_valid = kIsQuery ? part.ok() && width_of(part) != 0 : Access::usable(part) != 0;
  return PLUCK_LIKELY(is_valid && part.dtype() == dtype) ||
         call.input(part, exactly(dtype), "data");
}

template <bool kIsQuery>
PLUCK_FAST_INLINE bool plan(Call& call, const TensorSpan& data, int& axis, ShapeBuilder& shape) {
  constexpr Fault kNull = {Error::invalid_tensor, Cause::unassigned};
  if (data.size() == 0) return call.fail(Error::invalid_argument, "data", 0, 1);
  if (data[0] == nullptr) return call.fail(kNull, "data");
  const TensorView& first = *data[0];
  if (!call.input(first, kData, "data") || !call.axis(axis, first.rank())) return false;
  std::ptrdiff_t length = axis_size(first, axis);
  for (std::size_t i = 1; i < data.size(); ++i) {
    const TensorView* const part = data[i];
    if (part == nullptr) return call.fail(kNull, "data");
    if (!check_further_input<kIsQuery>(call, *part, first.dtype()) ||
        !joins(call, first, *part, axis, "data")) {
      return false;
    }
    if (__builtin_add_overflow(length, axis_size(*part, axis), &length)) {
      return fail_too_long(call, axis);
    }
  }
  for (int at = 0; at < greater(first.rank(), 1); ++at) {
    shape.append(at == axis ? length : first.shape()[at]);
  }
  return true;
}

// Does for the further inputs what `Call::place` has done for the first.
bool check_apart(Call& call, const TensorSpan& data, const Tensor& out, const Shape& shape) {
  const Footprint result = result_footprint(out, shape.count());
  for (std::size_t i = 1; i < data.size(); ++i) {
    if (collide(result, footprint_of(*data[i]))) return call.fail(Error::overlap, "out");
  }
  return true;
}

// A function of its own, so that its shape is off the stack during the copy.
PLUCK_FAST_INLINE bool prepare(Call& call, const TensorSpan& data, int& axis, Tensor& out) {
  ShapeBuilder shape;
  if (!plan<false>(call, data, axis, shape) ||
      !call.output(out, shape.get(), exactly(data[0]->dtype()), "out") ||
      !check_apart(call, data, out, shape.get()))
    return false;
  set_shape(out, shape.get());
  return true;
}

Shape shape_of(const TensorSpan& data, int axis) {
  Query query;
  ShapeBuilder shape;
  plan<true>(query.call(), data, axis, shape);
  return query.answer(shape.get());
}

}  // namespace
}  // namespace detail

using namespace detail;

Error concat_out(KernelContext& ctx, TensorSpan data, int axis, Output out) {
  Call call(ctx, "concat");
  if (prepare(call, data, axis, *out)) {
    std::ptrdiff_t start = 0;
    for (std::size_t i = 0; i < data.size(); ++i) {
      const TensorView& part = *data[i];
      if (part.count() == 0) continue;
      copy_positions(ctx, part, 0, *out, start, axis_size(part, axis), axis);
      start += axis_size(part, axis);
    }
  }
  return call.finish();
}

Shape concat_shape(TensorSpan data, int axis) { return shape_of(data, axis); }

ScratchSize concat_scratch(TensorSpan data, int axis) { return no_scratch(shape_of(data, axis)); }

}  // namespace pluck
