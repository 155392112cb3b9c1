// SPDX-License-Identifier: Apache-2.0
// Single passes over dense lines, which act on each hit as they find it. Where time follows the
// instruction count, listing the hits first would cost as much as finding them.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/masking/loops/hits.h"

namespace pluck::detail {

// Whether such a pass over `length` elements beats lists, which spare mispredicted branches.
constexpr bool scans_directly(std::ptrdiff_t length) {
  return !kSuperscalar || length <= tuning::kLongestBranchyScan;
}

// Likewise for `pack_dense` of items of `bytes`. Long ones are found by blocks of bits, at one
// mispredicted branch a block.
inline constexpr bool kPacksByBits = kSuperscalar && PLUCK_HAS_VECTORS && !kPreferSize;
constexpr bool packs_directly(std::ptrdiff_t length, std::ptrdiff_t bytes) {
  return scans_directly(length) || (kPacksByBits && bytes > tuning::kLongestInlineRow);
}

// Packs the items of `from`, of `bytes` > 0 each, where `mask` is true. Returns the end of `to`.
Byte* pack_dense(Byte* to, const Byte* from, const Byte* mask, std::ptrdiff_t length,
                 std::ptrdiff_t bytes);

// Writes the elements of `from` in turn to `to`, where `mask` is true.
void expand_dense(Byte* to, const Byte* from, const Byte* mask, std::ptrdiff_t length,
                  std::ptrdiff_t width);

// Writes the value and the 32-bit length of each run of `length` > 0 integers of up to 32 bits.
// Returns the end of `values`.
Byte* pack_dense_runs(Byte* values, StridedPointer counts, const Byte* from, std::ptrdiff_t length,
                      std::ptrdiff_t width);

// Dense lines, each of whole rows of a matrix. Its elements times its columns fit 32 bits, and it
// has one column only if that is all. Thumb-1 has no long multiply, and takes one row in each line.
struct DenseMatrix {
  std::ptrdiff_t lines;
  std::ptrdiff_t line_step;
  std::ptrdiff_t length;
  std::ptrdiff_t columns;
  Dtype dtype;
  // From where a hit's column goes to where its row goes. With 0, only the column remains.
  std::ptrdiff_t row_offset;
};

// Writes the row and column of each non-zero element, and returns the address after the last.
using MatrixLister = std::uintptr_t (*)(const Byte* from, StridedPointer to, const DenseMatrix&);

// The loop for data and indices of these widths, or null.
MatrixLister matrix_lister(std::ptrdiff_t width, std::ptrdiff_t index_width);

}  // namespace pluck::detail
