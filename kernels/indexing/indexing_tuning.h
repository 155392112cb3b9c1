// The thresholds and buffer sizes of the indexing kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// The positions that are decoded at a time, into a tile on the stack. Each tile costs two or three
// calls. `index_put` has the deepest stack, and sets the small size.
inline constexpr std::ptrdiff_t kIndexTile = by_profile(16, 256);

// Up to this many indices are tested one by one, which is quicker than setting up a wider loop.
inline constexpr std::ptrdiff_t kFewIndices = 8;

// Picked items up to this many bytes are copied in line. Longer ones pay for the call of a better
// loop, and for a prefetch where there is a cache.
inline constexpr std::ptrdiff_t kLongestInlineItem = 128;

// How many long items ahead to prefetch: one item's copy is shorter than a miss.
inline constexpr std::ptrdiff_t kItemsPrefetched = 2;

// What threads weigh, in the bytes that a vector scan reads in the same time: finding one item,
// setting one element of a one-hot result, and converting one coordinate.
inline constexpr std::ptrdiff_t kIndexedItemCost = 16;
inline constexpr std::ptrdiff_t kOneHotCost = 64;
inline constexpr std::ptrdiff_t kCoordinateCost = 24;

}  // namespace pluck::detail::tuning
