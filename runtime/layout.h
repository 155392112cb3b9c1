// SPDX-License-Identifier: Apache-2.0
// Building shapes, and working out what a view caches about its layout.
#pragma once

#include <pluck/tensor.h>

#include "runtime/access.h"

namespace pluck::detail {

// Puts a result's shape together, starting from 0-d. Too many axes or elements leave a shape that
// carries `invalid_tensor`, which `Call::place` then reports.
class ShapeBuilder {
 public:
  // `size` is not negative.
  void append(std::ptrdiff_t size) {
    const int rank = shape_.rank();
    std::ptrdiff_t product = 0;
    if (kPreferSize || PLUCK_UNLIKELY(!shape_.ok() || rank == kMaxRank || size == 0 ||
                                      !multiply_sizes(nonzero_product_, size, product))) {
      return append(&size, &size + 1);
    }
    nonzero_product_ = product;
    Access::count(shape_) *= size;
    Access::sizes(shape_)[rank] = size;
    Access::rank(shape_) = static_cast<std::uint8_t>(rank + 1);
  }
  // The axes [begin, end) of `from`.
  void append(const Shape& from, int begin, int end) {
    if (kPreferSize || begin != end) append(from.begin() + begin, from.begin() + end);
  }
  void append(const std::ptrdiff_t* begin, const std::ptrdiff_t* end);

  const Shape& get() const { return shape_; }

 private:
  PLUCK_COLD void overflow(const std::ptrdiff_t* begin, const std::ptrdiff_t* end);

  std::ptrdiff_t nonzero_product_ = 1;
  Shape shape_ = Access::uncleared_shape();
};

// The 1-d shape of `length` elements, which is not negative.
Shape list_of(std::ptrdiff_t length);

// `shape` with `size`, which is not negative, in place of that of `axis`.
Shape with_size(const Shape& shape, int axis, std::ptrdiff_t size);

// Gives `view` this shape, densely from its first element. The bytes must fit in memory.
void lay_out_densely(TensorView& view, const Shape& shape);

// Gives a `Tensor::room` the shape of its result, once nothing can reject the call. A fixed view
// has it already.
PLUCK_FAST_INLINE void set_shape(Tensor& out, const Shape& shape) {
  if (out.is_room()) lay_out_densely(out, shape);
}

// Whether no view may have this shape and width.
PLUCK_ALWAYS_INLINE bool too_many_bytes(const Shape& shape, std::ptrdiff_t width) {
  std::ptrdiff_t bytes = 0;
  return !multiply_sizes(shape.count(), width, bytes);
}

// Recomputes the span and flags of a view whose first element, shape or strides have changed, and
// which lies within memory. Axes of size 1 get one agreed stride, so equal layouts compare equal.
void describe_layout(TensorView& view);

// An error with its cause and axis, in one register: each place that can fail passes one.
class Fault {
 public:
  constexpr Fault(Error code, Cause cause = Cause::none, int axis = -1)
      : bits_(static_cast<std::uint32_t>(code) | static_cast<std::uint32_t>(cause) << 8 |
              static_cast<std::uint32_t>(axis + 1) << 16) {}

  constexpr Error code() const { return static_cast<Error>(bits_ & 0xFF); }
  constexpr Cause cause() const { return static_cast<Cause>(bits_ >> 8 & 0xFF); }
  constexpr int axis() const { return static_cast<int>(bits_ >> 16) - 1; }

 private:
  std::uint32_t bits_;
};

// What a failed shape carries. Its value and limit are in the places of its first two sizes.
inline Fault fault_of(const Shape& shape) {
  return {shape.error(), Access::cause(shape), Access::axis(shape)};
}

// Turns `view` into one that carries `fault` and its numbers, or the failure of `shape`.
PLUCK_COLD void invalidate(TensorView& view, Fault fault, std::ptrdiff_t value = 0,
                           std::ptrdiff_t limit = 0);
inline void invalidate(TensorView& view, const Shape& shape) {
  invalidate(view, fault_of(shape), shape[0], shape[1]);
}

}  // namespace pluck::detail
