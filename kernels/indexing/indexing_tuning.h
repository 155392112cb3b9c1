// The thresholds and buffer sizes of the indexing kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// The tuples that are decoded at a time, into a tile on the stack. Each tile costs two or three
// calls. `index_put` has the deepest stack, and sets the small size. Thumb-1 has larger frames.
inline constexpr std::ptrdiff_t kIndexTile = by_profile(PLUCK_THUMB1 ? 12 : 16, 256);

// Picked items up to this many bytes are copied in line. Longer ones pay for the call of a better
// loop, and for a prefetch where there is a cache.
inline constexpr std::ptrdiff_t kLongestInlineItem = kSuperscalar ? 128 : 256;

// Likewise for items that are not aligned for words, where the better loop takes some 60
// instructions to start; and for those that are not packed, whose loop is not unrolled.
inline constexpr std::ptrdiff_t kLongestHalfwordRun = kSuperscalar ? 14 : 256;
inline constexpr std::ptrdiff_t kLongestByteRun = kSuperscalar ? 7 : 63;
inline constexpr std::ptrdiff_t kLongestStridedItem = kSuperscalar ? 4 : 16;

// How many long items ahead to prefetch: one item's copy is shorter than a miss.
inline constexpr std::ptrdiff_t kItemsPrefetched = 2;

// What threads weigh, in the bytes that a vector scan reads in the same time: finding one item,
// and converting one coordinate.
inline constexpr std::ptrdiff_t kIndexedItemCost = 16;
inline constexpr std::ptrdiff_t kCoordinateCost = 24;

}  // namespace pluck::detail::tuning
