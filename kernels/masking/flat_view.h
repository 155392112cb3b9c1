// SPDX-License-Identifier: Apache-2.0
// The elements of a view by their row-major position. Hits come as such positions, and the tensors
// of one call merge their axes differently, so each has a nest of its own.
#pragma once

#include "kernels/common/loop_nest.h"
#include "kernels/common/strided_pointer.h"

namespace pluck::detail {

// Whether `view`, broadcast to `shape`, is still dense.
inline bool is_dense_as(const TensorView& view, const Shape& shape) {
  return view.is_dense() && view.count() == shape.count();
}

struct FlatView {
  // One element, until loops are put around it.
  explicit FlatView(const void* element) : first(address_of(element)) {}
  // `view`, broadcast to `shape`, which is not empty.
  FlatView(const TensorView& view, const Shape& shape);
  // A list of `length` > 0 elements.
  FlatView(StridedPointer list, std::ptrdiff_t length) : first(list.address) {
    nest.add_outer({length, {list.step}});
  }

  // Points `at` to the element at `position`, and returns how many its line has from there on.
  std::ptrdiff_t seek(std::ptrdiff_t position, StridedPointer& at) const {
    const LoopOf<1> line = nest[0];
    if (kPreferSize || position >= line.size) return seek_by_division(position, at);
    at = StridedPointer{first, line.step[0]}.after(position);
    return line.size - position;
  }

  std::uintptr_t first;
  LoopNestOf<1> nest;

 private:
  std::ptrdiff_t seek_by_division(std::ptrdiff_t position, StridedPointer& at) const;
};

}  // namespace pluck::detail
