// SPDX-License-Identifier: Apache-2.0
// Random access to the elements of a view by their row-major index, at a division for each axis.
// To go through them in order, use a `LoopNest` and its `Walk`.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "runtime/access.h"

namespace pluck::detail {

inline constexpr int kNoAxis = -1;

// The bytes from the first element of `view` to the one of this index, as if it lacked `skipped`.
std::ptrdiff_t offset_of_index(const TensorView& view, std::ptrdiff_t index, int skipped = kNoAxis);

// The first index after `index` that is not a repeat along a broadcast axis, if `index` is none.
std::ptrdiff_t next_distinct(const TensorView& view, std::ptrdiff_t index);

struct FlatElements {
  const TensorView& view;
  Order order;

  const Byte* at(std::ptrdiff_t index) const {
    return bytes_of(view) +
           (view.is_dense() ? index * width_of(view) : offset_of_index(view, index));
  }
  AnyKey key(std::ptrdiff_t index) const { return key_at(at(index), view.dtype(), order); }
};

}  // namespace pluck::detail
