// An introsort: quicksort, which hands over to a heap sort if its pivots keep failing.
#pragma once

#include "kernels/sorting/loops/keyed_positions.h"

namespace pluck::detail {

// Puts the first `count` entries best first, in O(n log n) time whatever they are.
void quick_sort(KeyedPositions entries, std::ptrdiff_t count);

}  // namespace pluck::detail
