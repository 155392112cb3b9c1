// SPDX-License-Identifier: Apache-2.0
// Writing the positions and coordinates of hits as indices, of a built index dtype.
#pragma once

#include <pluck/tensor.h>

#include "kernels/masking/loops/hits.h"

namespace pluck::detail {

// Where a list of coordinates goes: `first` has the first coordinate of each hit.
struct CoordinateList {
  StridedPointer first;
  std::ptrdiff_t axis_step;
  std::ptrdiff_t width;

  // The coordinates along `axis`, from that of hit `hit` on.
  StridedPointer at(std::ptrdiff_t hit, int axis) const {
    return first.after(hit).shifted(axis * axis_step);
  }
};

// Writes `value` to `count` indices of `width` bytes.
void fill_indices(StridedPointer to, std::ptrdiff_t width, std::ptrdiff_t count,
                  std::int64_t value);

// Writes the batch's part of a list of flat positions.
void write_positions(StridedPointer list, std::ptrdiff_t width, const HitBatch& batch);

// Writes the batch's part of a list of coordinates in `shape`, which is not 0-d.
void write_coordinates(const CoordinateList& list, const Shape& shape, const HitBatch& batch);

}  // namespace pluck::detail
