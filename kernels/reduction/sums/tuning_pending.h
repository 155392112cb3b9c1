// The thresholds and buffer sizes of the reductions over a set of axes.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::tuning {

// The results that wait on the stack, to be merged or to become elements of the output.
inline constexpr std::ptrdiff_t kFoldTileBytes = by_profile(128, 8192);

// A loop of fewer turns is not worth a call, and changes places with a longer one.
inline constexpr std::ptrdiff_t kLeastFoldedLoop = 8;

// The registers of results that advance together down adjacent columns.
inline constexpr int kFoldStripScalars = PLUCK_THUMB1 ? 4 : 8;
inline constexpr int kFoldStripGroups = 4;

// A shorter row does not repay the step across lanes, and is folded together with three others.
inline constexpr std::ptrdiff_t kShortestFoldedInLanes = kSuperscalar ? 8 : 12;

// But from this length on, bytes without gaps do, where a vector is masked to a row.
inline constexpr std::ptrdiff_t kShortestMaskedByteRow = 8;

// Whether sums of bools, f16 and bf16, and those in 64 bits, get tuned loops, at 1 to 2 KB a kind.
inline constexpr bool kTunedSumsOfRareDtypes = !kSmallMemory;

// A prefetcher follows only a few rows that lie a page apart, and they share sets of the cache. So
// from this step on, and beyond what the cache holds, a run has this many terms.
inline constexpr std::ptrdiff_t kLeastFarStep = 1024;
inline constexpr std::ptrdiff_t kLeastUncachedBytes = 256 * 1024;
inline constexpr std::ptrdiff_t kFarRunTerms = 8;

// Threads can share a single result of at least so many terms, which is folded in this many parts
// with or without them. The last places of a float result do depend on these.
inline constexpr bool kSplitsOneFold = !kPreferSize && !kSmallMemory;
inline constexpr std::ptrdiff_t kLeastSplitTerms = 1 << 17;
inline constexpr std::ptrdiff_t kFoldParts = 16;

// What a result costs beyond its terms, for the split among threads.
inline constexpr std::ptrdiff_t kFoldLineCost = 16;

}  // namespace pluck::detail::tuning
