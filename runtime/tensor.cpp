// SPDX-License-Identifier: Apache-2.0
// Making views of the caller's memory: the one place where pointers and strides are validated.
#include <pluck/tensor.h>

#include "runtime/dtype_sets.h"
#include "runtime/layout.h"

namespace pluck {
namespace {

using detail::Access;

// Makes `view` carry `invalid_tensor`, and returns false.
PLUCK_ALWAYS_INLINE bool reject(TensorView& view, Cause cause, std::ptrdiff_t value = 0,
                                std::ptrdiff_t limit = 0, int axis = -1) {
  detail::invalidate(view, {Error::invalid_tensor, cause, axis}, value, limit);
  return false;
}

// Takes the dtype, address and shape. Returns false, with the view carrying the error, if these
// alone are wrong.
bool adopt(TensorView& view, const ConstBuffer& buffer, const Shape& shape) {
  if (!shape.ok()) {
    detail::invalidate(view, shape);
    return false;
  }
  const auto width = static_cast<std::ptrdiff_t>(dtype_size(buffer.dtype()));
  if (width == 0) {
    return reject(view, Cause::unknown_dtype, static_cast<std::ptrdiff_t>(buffer.dtype()));
  }
  Access::dtype(view) = buffer.dtype();
  Access::width(view) = static_cast<std::uint8_t>(width);
  const auto alignment = detail::lesser<std::ptrdiff_t>(width, alignof(std::uint64_t));
  const std::ptrdiff_t excess =
      static_cast<std::ptrdiff_t>(detail::address_of(buffer.data())) & (alignment - 1);
  if (excess != 0) return reject(view, Cause::misaligned, excess, alignment);
  if (detail::too_many_bytes(shape, width)) {
    return reject(view, Cause::too_many_bytes, shape.count(), width);
  }
  Access::usable(view) = static_cast<std::uint16_t>(detail::bit_of(buffer.dtype()));
  // Only `Tensor`, which is made from writable buffers alone, hands the pointer out for writing.
  Access::data(view) = static_cast<detail::Byte*>(const_cast<void*>(buffer.data()));
  Access::span_begin(view) = detail::address_of(buffer.data());
  Access::shape(view) = shape;
  return true;
}

// Checks that the elements `first` to `last` of a view's buffer exist.
PLUCK_FAST_INLINE bool check_length(TensorView& view, std::size_t length, std::ptrdiff_t first,
                                    std::ptrdiff_t last) {
  if (view.data() == nullptr) return reject(view, Cause::null_data, view.count());
  if (length == kUnknownLength) return true;
  if (first < 0) return reject(view, Cause::before_buffer, first);
  return static_cast<std::size_t>(last) < length ||
         reject(view, Cause::past_buffer, last < PTRDIFF_MAX ? last + 1 : last,
                static_cast<std::ptrdiff_t>(length));
}

// Whether `count` elements from a view's address, whose bytes can be counted, end before memory
// does.
bool ends_in_memory(const TensorView& view, std::ptrdiff_t count) {
  return UINTPTR_MAX - detail::address_of(view.data()) >=
         static_cast<std::size_t>(count * detail::width_of(view));
}

// Whether the elements `first` to `last` from a view's address have addresses that do not wrap.
bool is_addressable(const TensorView& view, std::ptrdiff_t first, std::ptrdiff_t last) {
  const std::uintptr_t base = detail::address_of(view.data());
  const std::ptrdiff_t width = detail::width_of(view);
  const std::ptrdiff_t most = PTRDIFF_MAX / width;
  // Unsigned, because either end may be negative and the distance may exceed PTRDIFF_MAX.
  const std::size_t distance = static_cast<std::size_t>(last) - static_cast<std::size_t>(first);
  return first >= -most && last < most && distance < static_cast<std::size_t>(most) &&
         (first >= 0 || base > static_cast<std::size_t>(-first * width)) &&
         (last < 0 || ends_in_memory(view, last + 1));
}

// Checks a dense view, whose bytes `adopt` has counted.
bool check_dense(TensorView& view, std::size_t length) {
  const std::ptrdiff_t count = view.count();
  return count == 0 ||
         (check_length(view, length, 0, count - 1) &&
          (ends_in_memory(view, count) || reject(view, Cause::outside_memory, 0, count - 1)));
}

// Takes the strides and the offset, if they keep the view within its buffer.
bool adopt_strides(TensorView& view, std::size_t length, const IntList& strides,
                   std::ptrdiff_t offset) {
  if (!strides.ok()) return reject(view, Cause::bad_list, 0, kMaxRank);
  if (strides.size() != view.rank()) {
    return reject(view, Cause::stride_count, strides.size(), view.rank());
  }
  if (view.count() == 0) return true;
  std::ptrdiff_t first = offset;
  std::ptrdiff_t last = offset;
  for (int axis = 0; axis < view.rank(); ++axis) {
    std::ptrdiff_t reach = 0;
    std::ptrdiff_t& end = strides[axis] < 0 ? first : last;
    if (__builtin_mul_overflow(strides[axis], view.shape()[axis] - 1, &reach) ||
        __builtin_add_overflow(end, reach, &end)) {
      return reject(view, Cause::stride_overflow, detail::saturate_to_ptrdiff(strides[axis]), 0,
                    axis);
    }
    Access::strides(view)[axis] = static_cast<std::ptrdiff_t>(strides[axis]);
  }
  if (!check_length(view, length, first, last)) return false;
  if (!is_addressable(view, first, last)) return reject(view, Cause::outside_memory, first, last);
  Access::data(view) += offset * detail::width_of(view);
  return true;
}

}  // namespace

TensorView::TensorView(const ConstBuffer& buffer, const Shape& shape) {
  if (adopt(*this, buffer, shape) && check_dense(*this, buffer.length())) {
    detail::lay_out_densely(*this, shape);
  }
}

TensorView::TensorView(const ConstBuffer& buffer, const Shape& shape, const IntList& strides,
                       std::ptrdiff_t offset) {
  if (adopt(*this, buffer, shape) && adopt_strides(*this, buffer.length(), strides, offset)) {
    detail::describe_layout(*this);
  }
}

TensorView TensorView::spec(Dtype dtype, const Shape& shape) {
  TensorView view;
  if (adopt(view, ConstBuffer(nullptr, dtype), shape)) {
    detail::lay_out_densely(view, shape);
    if (shape.count() != 0) view.usable_ = 0;
  }
  return view;
}

Tensor Tensor::room(const Buffer& buffer) {
  Tensor tensor(ConstBuffer(buffer), Shape(buffer.length()));
  if (buffer.length() == kUnknownLength) reject(tensor, Cause::unknown_length);
  if (tensor.ok()) {
    tensor.capacity_ = tensor.count();
    Access::count(tensor.shape_) = 0;
    Access::sizes(tensor.shape_)[0] = 0;
    tensor.strides_[0] = 0;
    tensor.span_end_ = 0;
  }
  return tensor;
}

}  // namespace pluck
