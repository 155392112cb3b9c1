// Ordering short lines without a branch that depends on the data. On an application core, a heap
// spends most of its time on mispredicted branches.
#pragma once

#include "kernels/sorting/line_order.h"

namespace pluck::detail {

inline constexpr bool kHasShortLines = PLUCK_HAS_VECTORS && !PLUCK_MICROCONTROLLER && !kPreferSize;

inline constexpr std::ptrdiff_t kLongestRanked = 256;

// Whether comparing all pairs of `count` elements beats a heap of `k`.
constexpr bool is_quick_to_rank(std::ptrdiff_t count, std::ptrdiff_t k) {
  return count <= kLongestRanked && count * count <= 1024 * k;
}

// Writes the positions of a run that `fits_words`, best first. It has at most kLongestRanked.
void rank_short_line(Isa isa, const KeyRun& run, std::uint32_t* positions);

inline constexpr std::ptrdiff_t kMostInserted = 64;

// Whether a sorted list of 64-bit keys beats a heap that has no room for them.
constexpr bool is_quick_to_insert(std::ptrdiff_t count, std::ptrdiff_t k) {
  return k <= kMostInserted && count <= 4096;
}

// Writes the positions of the best `k` of a run of 64-bit elements, best first.
void best_of_wide_line(const KeyRun& run, std::ptrdiff_t k, std::uint32_t* positions);

// Does the top-k of as many of `count` lines, from `line` on, as is quickest with one line in each
// lane, and returns their number. `steps` leads from one line's data, values and indices to the
// next's.
std::ptrdiff_t topk_across_lines(const LineTask& line, const std::ptrdiff_t (&steps)[3],
                                 std::ptrdiff_t count);

}  // namespace pluck::detail
