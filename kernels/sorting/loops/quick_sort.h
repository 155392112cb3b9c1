// Sorting keys with their positions where they lie, for application cores: it does without the
// mispredicted branches and cache misses that make a heap sort slow there.
#pragma once

#include "platform/compiler.h"
#include "platform/target.h"

namespace pluck::detail {

inline constexpr bool kHasQuickSort = !PLUCK_MICROCONTROLLER && !kPreferSize;
inline constexpr std::ptrdiff_t kLeastQuickSorted = 24;

// Puts the candidates of a `BestK` in order, in O(n log n) time whatever they are.
void quick_sort(std::uint32_t* keys, std::uint32_t* positions, std::ptrdiff_t count);

}  // namespace pluck::detail
