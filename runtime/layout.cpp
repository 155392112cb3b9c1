// SPDX-License-Identifier: Apache-2.0
#include "runtime/layout.h"

namespace pluck::detail {
namespace {

// True unless each axis steps over all that the finer axes reach. The rare layouts that interleave
// without colliding count as overlapping.
PLUCK_COLD bool may_repeat_elements(const Shape& shape, const std::ptrdiff_t* strides) {
  for (int axis = 0; axis < shape.rank(); ++axis) {
    const std::ptrdiff_t stride = absolute(strides[axis]);
    std::ptrdiff_t finer_reach = 0;
    for (int other = 0; other < shape.rank(); ++other) {
      const std::ptrdiff_t other_stride = absolute(strides[other]);
      if (other != axis && other_stride <= stride) finer_reach += other_stride * (shape[other] - 1);
    }
    if (shape[axis] > 1 && stride <= finer_reach) return true;
  }
  return false;
}

}  // namespace

void ShapeBuilder::append(const std::ptrdiff_t* begin, const std::ptrdiff_t* end) {
  const int rank = shape_.rank();
  if (PLUCK_UNLIKELY(!shape_.ok() || end - begin > kMaxRank - rank)) return overflow(begin, end);
  std::ptrdiff_t* next = Access::sizes(shape_) + rank;
  std::ptrdiff_t product = nonzero_product_;
  std::ptrdiff_t count = shape_.count();
  Access::rank(shape_) = static_cast<std::uint8_t>(rank + (end - begin));
  for (; begin != end; ++begin) {
    const std::ptrdiff_t size = *begin;
    if (PLUCK_UNLIKELY(size != 0 && !multiply_sizes(product, size, product))) {
      return Access::fail(shape_, Error::invalid_tensor, Cause::too_many_elements, size, 0,
                          static_cast<int>(next - shape_.begin()));
    }
    count *= size;
    *next++ = size;
  }
  nonzero_product_ = product;
  Access::count(shape_) = count;
}

// Goes on counting axes that do not fit, so that the failure gives the whole rank.
void ShapeBuilder::overflow(const std::ptrdiff_t* begin, const std::ptrdiff_t* end) {
  if (shape_.ok()) {
    Access::fail(shape_, Error::invalid_tensor, Cause::too_many_axes, shape_.rank(), kMaxRank, -1);
  }
  if (Access::cause(shape_) == Cause::too_many_axes) Access::sizes(shape_)[0] += end - begin;
}

Shape list_of(std::ptrdiff_t length) {
  Shape shape = Access::uncleared_shape();
  Access::rank(shape) = 1;
  Access::count(shape) = Access::sizes(shape)[0] = length;
  return shape;
}

Shape with_size(const Shape& shape, int axis, std::ptrdiff_t size) {
  ShapeBuilder changed;
  changed.append(shape, 0, axis);
  changed.append(size);
  changed.append(shape, axis + 1, shape.rank());
  return changed.get();
}

void lay_out_densely(TensorView& view, const Shape& shape) {
  Shape& own = Access::shape(view);
  const int rank = shape.rank();
  std::ptrdiff_t stride = shape.count() != 0 ? 1 : 0;
  if (rank == 0) Access::sizes(own)[0] = Access::strides(view)[0] = 1;
  for (int axis = rank; axis-- != 0;) {
    const std::ptrdiff_t size = shape[axis];
    Access::sizes(own)[axis] = size;
    Access::strides(view)[axis] = stride;
    stride *= size;
  }
  Access::count(own) = stride;
  Access::span_end(view) =
      stride != 0 ? Access::span_begin(view) + static_cast<std::size_t>(stride * width_of(view))
                  : 0;
  Access::rank(own) = static_cast<std::uint8_t>(rank);
}

void describe_layout(TensorView& view) {
  const Shape& shape = view.shape();
  std::ptrdiff_t* strides = Access::strides(view);
  std::uintptr_t begin = address_of(view.data());
  std::uintptr_t end = begin + static_cast<std::size_t>(width_of(view));
  bool dense = true;
  std::ptrdiff_t dense_stride = 1;
  for (int axis = shape.count() != 0 ? shape.rank() - 1 : -1; axis >= 0; --axis) {
    if (shape[axis] == 1) {
      strides[axis] = 0;
      continue;
    }
    dense = dense && strides[axis] == dense_stride;
    dense_stride *= shape[axis];
    const std::ptrdiff_t reach = step_of(view, axis) * (shape[axis] - 1);
    (reach < 0 ? begin : end) += static_cast<std::uintptr_t>(reach);
  }
  Access::capacity(view) = -1;
  Access::dense(view) = dense;
  Access::span_begin(view) = begin;
  Access::span_end(view) = end;
  Access::self_overlapping(view) = !dense && may_repeat_elements(shape, strides);
  if (dense) lay_out_densely(view, shape);
}

void invalidate(TensorView& view, Fault fault, std::ptrdiff_t value, std::ptrdiff_t limit) {
  Access::fail(Access::shape(view), fault.code(), fault.cause(), value, limit, fault.axis());
  Access::usable(view) = 0;
  Access::data(view) = nullptr;
  Access::span_end(view) = 0;
  Access::capacity(view) = -1;
}

}  // namespace pluck::detail
