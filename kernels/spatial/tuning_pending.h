// The thresholds and buffer sizes of pooling and resizing.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::tuning {

// --- Pooling and resizing ---

// The band of rows that pooling keeps in scratch between two passes. It should stay cached, and be
// long enough to repay the 200 or so instructions that each shape of window costs to start.
inline constexpr std::ptrdiff_t kPoolBandBytes = by_profile(8192, 32768);
// Each thread needs a row of its own.
inline constexpr std::ptrdiff_t kLeastPoolBandRows = by_profile(1, 32);
// A second pass costs as much as so many elements of each window.
inline constexpr std::ptrdiff_t kPoolPassTaps = 4;
// Fewer results do not repay the start of a pass at every column, and of the copy after it.
inline constexpr std::ptrdiff_t kLeastSubsampledResults = 128;
// A loop of fewer turns does not go innermost for the sake of the cache or of immediate offsets.
inline constexpr std::ptrdiff_t kShortImageLoop = 4;

// Where there is a cache, channels that are planes go in groups of at most this size, or alone.
inline constexpr std::ptrdiff_t kPlaneGroupBytes = 16384;
// Threads share the channels of a result with few rows, in groups that fill any loop's lanes.
inline constexpr std::ptrdiff_t kFewImageRows = 8;
inline constexpr std::ptrdiff_t kChannelGroup = 128;

// The columns whose sources `resize` finds at a time, on the stack: one word each for the nearest
// pixel, and three for bilinear. Thumb-1 has larger frames, and calls for its floats.
inline constexpr std::ptrdiff_t kNearestTile = by_profile(48, 512);
inline constexpr std::ptrdiff_t kBilinearTile = by_profile(PLUCK_THUMB1 ? 8 : 16, 128);

// Costs for the split among threads, for each element of the result.
inline constexpr std::ptrdiff_t kBilinearCost = 16;

}  // namespace pluck::detail::tuning
