// SPDX-License-Identifier: Apache-2.0
// Whether two pieces of memory have a byte in common.
#pragma once

#include <pluck/tensor.h>

#include "runtime/access.h"

namespace pluck::detail {

// The bytes of a view, or all the bytes from `begin` to `end` if the view is null or dense. An
// empty footprint ends at 0.
struct Footprint {
  const TensorView* view;
  std::uintptr_t begin;
  std::uintptr_t end;
};

PLUCK_ALWAYS_INLINE Footprint footprint_of(const TensorView& view) {
  return {&view, Access::span_begin(view), Access::span_end(view)};
}

// The bytes that a result of `count` elements takes in `out`, which may not have its shape yet.
PLUCK_ALWAYS_INLINE Footprint result_footprint(const Tensor& out, std::ptrdiff_t count) {
  Footprint result = footprint_of(out);
  if (out.is_room()) {
    const auto bytes = static_cast<std::size_t>(count * width_of(out));
    result.end = bytes != 0 ? result.begin + bytes : 0;
  }
  return result;
}

PLUCK_ALWAYS_INLINE bool spans_meet(const Footprint& a, const Footprint& b) {
  return a.begin < b.end && b.begin < a.end;
}

// For footprints whose spans meet. The search is exact, but gives up and answers true after a few
// thousand steps; slices of one buffer with equal strides take two or three an axis.
bool share_a_byte(const Footprint& a, const Footprint& b);

// Whether writing `claimed` could change `other`. Shaping an output that is also another argument
// changes that argument, even if it is empty.
PLUCK_ALWAYS_INLINE bool collide(const Footprint& claimed, const Footprint& other) {
  return other.view == claimed.view || (spans_meet(claimed, other) && share_a_byte(claimed, other));
}

}  // namespace pluck::detail
