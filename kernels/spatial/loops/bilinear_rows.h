// SPDX-License-Identifier: Apache-2.0
// The micro-kernels of bilinear resizing: part of a row of the result, or of two that lie between
// the same rows of the data and so share the horizontal step.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "kernels/spatial/loops/image_loop.h"

namespace pluck::detail {

// The weights of i8. Those of floats are the bits of an f32.
inline constexpr int kWeightBits = 10;
inline constexpr std::int32_t kWholeWeight = 1 << kWeightBits;

// For each column, the offsets of its two neighbours in a row, and the weight of the second.
struct ColumnTile {
  std::ptrdiff_t left[tuning::kBilinearTile];
  std::ptrdiff_t right[tuning::kBilinearTile];
  std::int32_t weight[tuning::kBilinearTile];
};

struct BilinearRows {
  const Byte* top;
  const Byte* bottom;
  Byte* to;
  // That of `bottom`, in each row of the result.
  std::int32_t weights[2];
  std::ptrdiff_t row_step;
  const ColumnTile* tile;
  std::ptrdiff_t columns;
  std::ptrdiff_t column_step;
  // Over the groups of channels that a micro-kernel takes at a time.
  ImageLoop groups;
  Dtype dtype;
};

struct BilinearKernel {
  // For one row and for two. The second may be null.
  void (*loops[2])(const BilinearRows& rows);
  // The adjacent channels in a group.
  std::ptrdiff_t lanes;
};

// The best micro-kernel whose group is no wider than `adjacent`.
BilinearKernel choose_bilinear_kernel(Isa isa, const BilinearRows& rows, std::ptrdiff_t adjacent);

}  // namespace pluck::detail
