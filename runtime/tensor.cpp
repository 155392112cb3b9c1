// Making views of the caller's memory: the one place where pointers and strides are validated.
#include <pluck/tensor.h>

#include "runtime/dtype_sets.h"
#include "runtime/layout.h"

namespace pluck {
namespace {

using detail::Access;

// Takes the dtype, address and shape. Returns false, with the view carrying the error, if these
// alone are wrong.
bool adopt(TensorView& view, const ConstBuffer& buffer, const Shape& shape) {
  const std::size_t width = dtype_size(buffer.dtype());
  const std::size_t alignment = detail::lesser(width, alignof(std::uint64_t));
  if (!shape.ok()) detail::invalidate(view, shape.error());
  if (!shape.ok() || width == 0) return false;
  Access::dtype(view) = buffer.dtype();
  Access::width(view) = static_cast<std::uint8_t>(width);
  if ((detail::address_of(buffer.data()) & (alignment - 1)) != 0 ||
      detail::too_many_bytes(shape, detail::width_of(view))) {
    return false;
  }
  Access::usable(view) = static_cast<std::uint16_t>(detail::bit_of(buffer.dtype()));
  // Only `Tensor`, which is made from writable buffers alone, hands the pointer out for writing.
  Access::data(view) = static_cast<detail::Byte*>(const_cast<void*>(buffer.data()));
  Access::span_begin(view) = detail::address_of(buffer.data());
  Access::shape(view) = shape;
  return true;
}

// Whether the elements `first` to `last` of a view's buffer exist, with addresses that do not wrap.
bool holds(const TensorView& view, std::size_t length, std::ptrdiff_t first, std::ptrdiff_t last) {
  const std::uintptr_t base = detail::address_of(view.data());
  const std::ptrdiff_t width = detail::width_of(view);
  const std::ptrdiff_t most = PTRDIFF_MAX / width;
  // Unsigned, because either end may be negative and the distance may exceed PTRDIFF_MAX.
  const std::size_t distance = static_cast<std::size_t>(last) - static_cast<std::size_t>(first);
  if (base == 0 || first < -most || last >= most || distance >= static_cast<std::size_t>(most)) {
    return false;
  }
  if (length != kUnknownLength && (first < 0 || static_cast<std::size_t>(last) >= length)) {
    return false;
  }
  return (first >= 0 || base > static_cast<std::size_t>(-first * width)) &&
         (last < 0 || UINTPTR_MAX - base >= static_cast<std::size_t>((last + 1) * width));
}

}  // namespace

TensorView::TensorView(const ConstBuffer& buffer, const Shape& shape) {
  if (!adopt(*this, buffer, shape)) return;
  if (count() == 0 || holds(*this, buffer.length(), 0, count() - 1)) {
    detail::lay_out_densely(*this, shape);
  } else {
    detail::invalidate(*this, Error::invalid_tensor);
  }
}

TensorView::TensorView(const ConstBuffer& buffer, const Shape& shape, const IntList& strides,
                       std::ptrdiff_t offset) {
  if (!adopt(*this, buffer, shape)) return;
  bool valid = strides.ok() && strides.size() == rank();
  if (valid && count() != 0) {
    std::ptrdiff_t first = offset;
    std::ptrdiff_t last = offset;
    for (int axis = 0; valid && axis < rank(); ++axis) {
      std::ptrdiff_t reach = 0;
      std::ptrdiff_t& end = strides[axis] < 0 ? first : last;
      valid = !__builtin_mul_overflow(strides[axis], shape[axis] - 1, &reach) &&
              !__builtin_add_overflow(end, reach, &end);
      strides_[axis] = static_cast<std::ptrdiff_t>(strides[axis]);
    }
    valid = valid && holds(*this, buffer.length(), first, last);
    if (valid) data_ += offset * width_;
  }
  if (valid) {
    detail::describe_layout(*this);
  } else {
    detail::invalidate(*this, Error::invalid_tensor);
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
  // kUnknownLength is too large for a shape, and is refused with it.
  Tensor tensor(ConstBuffer(buffer), Shape(buffer.length()));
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
