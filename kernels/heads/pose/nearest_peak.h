// SPDX-License-Identifier: Apache-2.0
// MoveNet's choice of a cell: a high score, and near a guess.
#pragma once

#include <pluck/geometry.h>

#include "kernels/heads/scores.h"

namespace pluck::detail {

struct GridCell {
  std::ptrdiff_t x;
  std::ptrdiff_t y;
};

// The cell of one of the `maps` with the greatest score / (1.8 + distance to `guess`), the first of
// ties, or cell (0, 0) if no such weight exceeds 1e-30.
GridCell nearest_peak(const Scores& maps, std::ptrdiff_t channel, ImagePoint guess);

}  // namespace pluck::detail
