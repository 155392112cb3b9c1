// SPDX-License-Identifier: Apache-2.0
#include "runtime/broadcast.h"

namespace pluck::detail {

bool broadcasts_to(Call& call, const Shape& from, const Shape& to, Name name) {
  if (from.rank() > to.rank()) return call.fail_rank(name, from.rank(), to.rank());
  const std::ptrdiff_t* const wanted = to.end() - from.rank();
  for (int axis = 0; axis < from.rank(); ++axis) {
    if (from[axis] != 1 && !call.same_size(from[axis], wanted[axis], name, axis)) return false;
  }
  return true;
}

bool broadcast_with(Call& call, Shape& shape, const Shape& other, Name name) {
  if (other.rank() == 0 || other == shape) return true;
  ShapeBuilder both;
  for (int number = greater(shape.rank(), other.rank()); number > 0; --number) {
    const std::ptrdiff_t size = size_from_end(shape, number);
    const std::ptrdiff_t other_size = size_from_end(other, number);
    if (size != 1 && other_size != 1 &&
        !call.same_size(other_size, size, name, other.rank() - number)) {
      return false;
    }
    both.append(size != 1 ? size : other_size);
  }
  shape = both.get();
  return call.valid_shape(shape, name);
}

}  // namespace pluck::detail
