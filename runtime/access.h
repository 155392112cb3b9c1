// SPDX-License-Identifier: Apache-2.0
// The library's own way into the private parts of its public types.
#pragma once

#include <pluck/context.h>
#include <pluck/kernel_info.h>
#include <pluck/tensor.h>

#include "platform/compiler.h"

namespace pluck::detail {

// Each accessor gives a reference that is as const as its argument.
#define PLUCK_EXPOSE(member)                              \
  template <class Owner>                                  \
  static PLUCK_ALWAYS_INLINE auto& member(Owner& owner) { \
    return owner.member##_;                               \
  }

struct Access {
  // Shape
  PLUCK_EXPOSE(rank)
  PLUCK_EXPOSE(count)
  PLUCK_EXPOSE(sizes)
  static Shape uncleared_shape() { return Shape(Shape::Uncleared()); }
  PLUCK_EXPOSE(cause)
  PLUCK_EXPOSE(axis)
  static void fail(Shape& shape, Error error, Cause cause, std::ptrdiff_t value,
                   std::ptrdiff_t limit, int axis) {
    shape.fail(error, cause, value, limit, axis);
  }

  // TensorView
  PLUCK_EXPOSE(usable)
  PLUCK_EXPOSE(dtype)
  PLUCK_EXPOSE(width)
  PLUCK_EXPOSE(dense)
  PLUCK_EXPOSE(self_overlapping)
  PLUCK_EXPOSE(data)
  PLUCK_EXPOSE(span_begin)
  PLUCK_EXPOSE(span_end)
  PLUCK_EXPOSE(capacity)
  PLUCK_EXPOSE(shape)
  PLUCK_EXPOSE(strides)

  // TensorList
  PLUCK_EXPOSE(fault)

  // KernelContext
  PLUCK_EXPOSE(failure)
  PLUCK_EXPOSE(profile_hook)
  PLUCK_EXPOSE(profile_user)

  // ScratchArena
  PLUCK_EXPOSE(buffer)
  PLUCK_EXPOSE(used)

  template <class... Parts>
  static constexpr KernelInfo kernel_info(Parts... parts) {
    return KernelInfo(parts...);
  }
};

#undef PLUCK_EXPOSE

// The bytes in one element.
PLUCK_ALWAYS_INLINE std::ptrdiff_t width_of(const TensorView& view) { return Access::width(view); }

// The first element, for reading and for writing.
PLUCK_ALWAYS_INLINE const Byte* bytes_of(const TensorView& view) { return Access::data(view); }
PLUCK_ALWAYS_INLINE Byte* bytes_of(const Tensor& tensor) { return Access::data(tensor); }

// The stride in bytes of an axis in [0, rank).
PLUCK_ALWAYS_INLINE std::ptrdiff_t step_of(const TensorView& view, int axis) {
  return Access::strides(view)[axis] * width_of(view);
}

// Size and step of an axis that `Call::axis` accepted: a 0-d view acts as one element, and
// keeps a size and a stride of 1 in the places of axis 0 for that.
PLUCK_ALWAYS_INLINE std::ptrdiff_t axis_size(const TensorView& view, int axis) {
  return view.shape()[axis];
}
PLUCK_ALWAYS_INLINE std::ptrdiff_t axis_step(const TensorView& view, int axis) {
  return step_of(view, axis);
}

}  // namespace pluck::detail
