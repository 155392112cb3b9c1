// SPDX-License-Identifier: Apache-2.0
#include "runtime/room.h"

namespace pluck::detail {

bool try_place_list(Call& call, const Tensor& out, std::ptrdiff_t length) {
  return call.try_place(out, list_of(length));
}

bool place_list(Call& call, const Tensor& out, std::ptrdiff_t length, Name name) {
  return call.place(out, list_of(length), name);
}

void set_length(Tensor& out, std::ptrdiff_t length) {
  if (kPreferSize) return set_shape(out, list_of(length));
  if (!out.is_room()) return;
  // `lay_out_densely`, for one axis.
  Shape& shape = Access::shape(out);
  Access::rank(shape) = 1;
  Access::count(shape) = Access::sizes(shape)[0] = length;
  Access::strides(out)[0] = length != 0 ? 1 : 0;
  Access::span_end(out) =
      length != 0 ? Access::span_begin(out) + static_cast<std::size_t>(length * width_of(out)) : 0;
}

bool check_apart_exactly(Call& call, const ScratchArena& granted, const Tensor& out,
                         std::ptrdiff_t worst) {
  const std::uintptr_t begin = address_of(Access::buffer(granted));
  const Footprint scratch = {nullptr, begin, begin + granted.available()};
  Footprint room = footprint_of(out);
  if (out.is_room()) {
    const auto bytes = static_cast<std::size_t>(lesser(worst, out.capacity()) * width_of(out));
    room = {nullptr, address_of(out.data()), bytes == 0 ? 0 : address_of(out.data()) + bytes};
  }
  return !spans_meet(scratch, room) || !share_a_byte(scratch, room) ||
         call.fail(Error::overlap, "scratch");
}

}  // namespace pluck::detail
