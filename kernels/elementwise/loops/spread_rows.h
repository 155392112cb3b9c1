// SPDX-License-Identifier: Apache-2.0
// Short dense rows, where one of two inputs has a single element for each. A loop would spend its
// time on starting rows, so that input is first repeated into a tile, and many rows run as one.
#pragma once

#include "kernels/common/map.h"
#include "kernels/common/tuning.h"

namespace pluck::detail {

// The input of a block from `as_one_block` that is worth spreading, or 0.
inline int operand_to_spread(const MapBlock& block) {
  const int operand = block.inner.step[1] == 0 ? 1 : 2;
  const int other = 3 - operand;
  const std::ptrdiff_t width = block.outer.step[operand];
  const bool pays = !kPreferSize && block.outer.size >= tuning::kLeastSpreadRows &&
                    block.inner.step[operand] == 0 && width != 0 && width <= 4 &&
                    block.inner.size * width <= tuning::kLongestSpreadRow &&
                    block.outer.step[other] == block.inner.step[other] * block.inner.size;
  return pays ? operand : 0;
}

// Runs such a block, which it overwrites.
void spread_rows(MapBlock& block, int operand, MapLoop loop, const void* parameters);

}  // namespace pluck::detail
