// SPDX-License-Identifier: Apache-2.0
// The cells of an instance mask along one row of the prototypes.
#pragma once

#include "kernels/heads/scores.h"

namespace pluck::detail {

struct MaskRow {
  // [M, H, W], and the element of prototype 0 at the first cell.
  const Scores& prototypes;
  const Byte* first;
  std::ptrdiff_t count;
  // M words. If `is_exact`, they are i32, less their zero point, and the prototypes are bytes.
  // Otherwise they are f32.
  const Byte* coefficients;
  bool is_exact;
  // If `is_exact`: their sum times the prototypes' zero point.
  std::int32_t bias;
  Byte* out;
  std::ptrdiff_t out_step;
};

// Writes 1 for each cell whose prototypes, times the coefficients, have a positive sum; else 0.
void fill_mask_row(Isa isa, const MaskRow& row);

}  // namespace pluck::detail
