// SPDX-License-Identifier: Apache-2.0
// Outputs whose size depends on the data. "Room" is a `Tensor::room`: an empty output over a
// buffer.
#pragma once

#include "runtime/call.h"

namespace pluck::detail {

// The end of the bytes that any result in `out` could have.
PLUCK_ALWAYS_INLINE std::uintptr_t end_of_room(const Tensor& out) {
  if (!out.is_room()) return Access::span_end(out);
  return Access::span_begin(out) + static_cast<std::size_t>(out.capacity() * width_of(out));
}

// Whether any result in `a` could share a byte with any in `b`. If so, `Call::try_place` must not
// claim the worst case of one: that could reject the other where the actual results do not meet.
PLUCK_FAST_INLINE bool may_meet(const Tensor& a, const Tensor& b) {
  return Access::span_begin(a) <= end_of_room(b) && Access::span_begin(b) <= end_of_room(a);
}

// `Call::try_place`, `Call::place` and `set_shape` for a 1-d output. Each holds the shape in a
// frame of its own, which is gone when the caller goes on.
bool try_place_list(Call& call, const Tensor& out, std::ptrdiff_t length);
bool place_list(Call& call, const Tensor& out, std::ptrdiff_t length, Name name);
void set_length(Tensor& out, std::ptrdiff_t length);

// Places one or two lists of one length, which is at most `worst`. `count()` finds it, and is
// called only if some room falls short of that. Returns the length placed, or -1 on failure.
template <class Count>
PLUCK_ALWAYS_INLINE std::ptrdiff_t place_lists(Call& call, std::ptrdiff_t worst, Count count,
                                               const Tensor& first, Name first_name,
                                               const Tensor* second = nullptr,
                                               Name second_name = "") {
  const bool may_try = second == nullptr || !may_meet(first, *second);
  const bool has_first = may_try && try_place_list(call, first, worst);
  const bool has_second = second == nullptr || (may_try && try_place_list(call, *second, worst));
  if (has_first && has_second) return worst;
  const std::ptrdiff_t length = count();
  const bool placed = (has_first || place_list(call, first, length, first_name)) &&
                      (has_second || place_list(call, *second, length, second_name));
  return placed ? length : -1;
}

// For a kernel that must write its scratch to learn the size of `out`, at most `worst` elements:
// checks that doing so cannot change `out`. Nothing is taken from `granted` yet.
bool check_apart_exactly(Call& call, const ScratchArena& granted, const Tensor& out,
                         std::ptrdiff_t worst);
PLUCK_ALWAYS_INLINE bool check_apart(Call& call, const ScratchArena& granted, const Tensor& out,
                                     std::ptrdiff_t worst) {
  const std::uintptr_t begin = address_of(Access::buffer(granted));
  return (!kPreferSize &&
          (Access::span_begin(out) >= begin + granted.available() || end_of_room(out) <= begin)) ||
         check_apart_exactly(call, granted, out, worst);
}

}  // namespace pluck::detail
