// SPDX-License-Identifier: Apache-2.0
// An introsort: quicksort, which hands over to a heap sort if its pivots keep failing.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/sorting/loops/keyed_positions.h"

namespace pluck::detail {

// Puts the first `count` entries best first, in O(n log n) time whatever they are.
void quick_sort(KeyedPositions entries, std::ptrdiff_t count);

// Two rounds of packed words hold a key of 32 bits if a position takes at most half of each.
inline bool sorts_in_words(const KeyRun& run) {
  return !is_built_among<dtypes_of_width(8)>(run.dtype) && run.count <= 1 << 16;
}

// Writes the positions of a run that `sorts_in_words` and is not empty, best first.
void sort_positions(Isa isa, const KeyRun& run, std::uint32_t* positions);

}  // namespace pluck::detail
