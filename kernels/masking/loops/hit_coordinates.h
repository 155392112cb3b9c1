// Writing the coordinates of hits as indices, without a division for each.
#pragma once

#include <pluck/tensor.h>

#include "kernels/common/running_address.h"
#include "kernels/masking/loops/hits.h"

namespace pluck::detail {

// Where a list of coordinates goes: `places` has the first coordinate of each hit.
struct CoordinateList {
  Places places;
  std::ptrdiff_t axis_step;
  std::ptrdiff_t width;

  PLUCK_ALWAYS_INLINE Places of_axis(int axis) const { return places.shifted(axis * axis_step); }
  // The list from hit `count` on.
  PLUCK_ALWAYS_INLINE CoordinateList after(std::ptrdiff_t count) const {
    return {places.after(count), axis_step, width};
  }
};

// Writes the coordinates in `shape` of the flat positions `start + hits[i]`, which ascend. There is
// at least one. Spoils the entry after them.
void write_coordinates(const CoordinateList& list, const Shape& shape, std::ptrdiff_t start,
                       Hit* hits, std::ptrdiff_t count);

// Writes `value` to `count` indices of `width` bytes.
void fill_indices(Places to, std::ptrdiff_t count, std::ptrdiff_t width, std::int64_t value);

// Whether `write_matrix_hits` exists. Where time follows instructions, a list in between costs
// about as much as finding the hits.
inline constexpr bool kWritesMatrixHits =
    PLUCK_MICROCONTROLLER && !kPreferSize && kHasWidth<4> && kHasWidth<4, kBuiltIndices>;

// Dense rows of 32-bit elements. Neither size is 0.
struct HitMatrix {
  const Byte* first;
  std::ptrdiff_t rows;
  std::ptrdiff_t row_step;
  std::ptrdiff_t row_bytes;
  Dtype dtype;
};

// Writes each non-zero element's row, and `axis_step` bytes further on its column, as 32-bit
// indices. With an `axis_step` of 0 only the column remains. Returns the address after the last.
std::uintptr_t write_matrix_hits(const HitMatrix& matrix, Places to, std::ptrdiff_t axis_step);

}  // namespace pluck::detail
