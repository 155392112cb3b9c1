// Buffer sizes of the elementwise arithmetic. Results never depend on them.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::tuning {

// The f32 values that stand in for f16 or bf16 inputs, on the stack. Each tile costs three or four
// calls, but the deepest f32 loop runs on top of it.
inline constexpr std::ptrdiff_t kWidenedTile = by_profile(48, 512);
// The cost of such an element for `parallel_for`.
inline constexpr std::ptrdiff_t kWidenedCost = 16;

// The copies of an input that has one element for each row, on the stack. Longer rows repay their
// own start, and fewer do not repay the tile's.
inline constexpr std::ptrdiff_t kSpreadTileBytes = by_profile(256, 2048);
inline constexpr std::ptrdiff_t kLongestSpreadRow = 64;
inline constexpr std::ptrdiff_t kLeastSpreadRows = 8;

}  // namespace pluck::detail::tuning
