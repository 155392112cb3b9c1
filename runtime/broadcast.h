// SPDX-License-Identifier: Apache-2.0
// NumPy's broadcasting rule, as checks of a call. Both fail with `shape_mismatch`.
#pragma once

#include "runtime/call.h"

namespace pluck::detail {

// Shapes are aligned at their last axes, which are number 1 here. One that is missing has size 1.
inline std::ptrdiff_t size_from_end(const Shape& shape, int number) {
  return number <= shape.rank() ? shape[shape.rank() - number] : 1;
}

// Checks that `from` can be repeated to exactly `to`.
bool broadcasts_to(Call& call, const Shape& from, const Shape& to, Name name);

// Grows `shape` to the least that both it and `other` broadcast to. One with too many elements
// fails with `invalid_tensor`.
bool broadcast_with(Call& call, Shape& shape, const Shape& other, Name name);

}  // namespace pluck::detail
