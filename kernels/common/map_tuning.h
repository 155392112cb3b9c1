// The thresholds and buffer sizes of the elementwise kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// Starting a row costs as much as about six elements, so `map` walks shorter ones the other way.
inline constexpr std::ptrdiff_t kShortMapRow = 6;
// The copies of a row that all rows share, on the stack: room for four of 64 bytes. Making them
// costs as much as starting about `kLeastJoinedRows` rows.
inline constexpr std::ptrdiff_t kMapTileBytes = 256;
inline constexpr std::ptrdiff_t kLeastJoinedRows = PLUCK_HAS_VECTORS ? 16 : 8;
// `where` copies a row that has one mask byte, and from this length on that pays for a call.
inline constexpr std::ptrdiff_t kLeastCopiedRowBytes = 256;
// The f32 values between the two steps of a cast, on the stack.
inline constexpr std::ptrdiff_t kCastTile = by_profile(16, 64);

}  // namespace pluck::detail::tuning
