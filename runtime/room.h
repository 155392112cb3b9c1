// Room for results whose size depends on the data.
#pragma once

#include "runtime/call.h"

namespace pluck::detail {

// Whether any result in `a` could share a byte with any in `b`. If so, `Call::try_place` must not
// claim the worst case of one: that could refuse the other where the real results do not meet.
PLUCK_FAST_INLINE bool may_meet(const Tensor& a, const Tensor& b) {
  const auto end = [](const Tensor& out) PLUCK_INLINE_LAMBDA {
    if (!out.is_room()) return Access::span_end(out);
    return Access::span_begin(out) + static_cast<std::size_t>(out.capacity() * width_of(out));
  };
  return Access::span_begin(a) <= end(b) && Access::span_begin(b) <= end(a);
}

}  // namespace pluck::detail
