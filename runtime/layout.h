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
  void append(std::ptrdiff_t size) { append(&size, &size + 1); }
  // The axes [begin, end) of `from`.
  void append(const Shape& from, int begin, int end) {
    append(from.begin() + begin, from.begin() + end);
  }
  void append(const std::ptrdiff_t* begin, const std::ptrdiff_t* end);

  const Shape& get() const { return shape_; }

 private:
  std::ptrdiff_t nonzero_product_ = 1;
  Shape shape_ = Access::uncleared_shape();
};

// The 1-d shape of `length` elements, which is not negative.
Shape list_of(std::ptrdiff_t length);

// `shape` with `size`, which is not negative, in place of that of `axis`.
Shape with_size(const Shape& shape, int axis, std::ptrdiff_t size);

// Gives `view` this shape, densely from its first element. The bytes must fit in memory.
void lay_out_densely(TensorView& view, const Shape& shape);

// Gives room the shape of its result, once nothing can refuse the call. A fixed view has it
// already.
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

// Turns `view` into one that carries `error`.
void invalidate(TensorView& view, Error error);

}  // namespace pluck::detail
