// SPDX-License-Identifier: Apache-2.0
// The greatest byte of each of a set of lines: an argmax without the positions, at a fraction of
// its cost.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/reduction/loops/extreme_lines.h"

namespace pluck::detail {

inline constexpr std::ptrdiff_t kMaximaTile = tuning::kByteMaximaTile;

// Whether rows of a few adjacent bytes have a fast way too.
#if defined(PLUCK_USES_HELIUM)
inline constexpr bool kHasShortRowMaxima = true;
#else
inline constexpr bool kHasShortRowMaxima = false;
#endif

// For at most kMaximaTile lines of i8 or u8; it ignores their order and `positions`. Does as many
// leading lines as this target has a fast way for, and returns their number, which may be 0.
// `maxima` is aligned for a word.
std::ptrdiff_t byte_maxima(const ExtremeLines& lines, Byte* maxima);

// Where `byte` first is in a row that has it: a maximum's position, for the few rows that need one.
std::ptrdiff_t position_of_byte(const Byte* row, std::ptrdiff_t length, Byte byte);

}  // namespace pluck::detail
