// SPDX-License-Identifier: Apache-2.0
// Feeds a block of one f32 input to a loop that takes only whole, dense vectors.
#pragma once

#include "kernels/common/map.h"

namespace pluck::detail {

// Does `count` elements, a positive multiple of its lanes. `to` may be `from`.
using FloatRun = void (*)(float* to, const float* from, std::size_t count);

// Strided rows, and the ends of dense ones, go through a tile. `lanes` is a power of two.
void run_on_block(const MapBlock& block, FloatRun run, std::ptrdiff_t lanes);

}  // namespace pluck::detail
