// SPDX-License-Identifier: Apache-2.0
// A key from which a top-k can start. That saves about half of the heap's work on random data, and
// nearly all on smooth or sorted data.
#pragma once

#include "kernels/sorting/loops/short/insertion_list.h"

namespace pluck::detail {

// A key that a few times `k` elements probably reach, or 0. About once in a hundred fewer than `k`
// do, and the top-k must start again without it. Keys below the `range` are of no interest.
AnyKey start_bound(Isa isa, const KeyRun& run, std::ptrdiff_t k, const KeyRange& range);

// Returns `select(range)`, which finds the best `k` elements in a range that it may change, and
// says how many there were. It first tries the part of the range from the `bound` up.
template <class Select>
std::ptrdiff_t with_start_bound(AnyKey bound, std::ptrdiff_t k, const KeyRange& range,
                                Select select) {
  for (bool is_bounded = bound > range.least;; is_bounded = false) {
    KeyRange tried = {is_bounded ? bound : range.least, range.most};
    const std::ptrdiff_t count = select(tried);
    if (count == k || !is_bounded) return count;
  }
}

// Without vectors, a pass for the maxima of blocks costs too much to be worth its flash.
inline constexpr bool kHasBlockBound = PLUCK_HAS_VECTORS && !kPreferSize;

// The greatest of the keys up to `most`, or 0. They have at most 32 bits.
std::uint32_t greatest_key(Isa isa, const KeyRun& run, AnyKey most);

// Whether the bound comes from vector lanes. It is then tight and certain, and pays on short runs.
inline bool has_lane_bound(const KeyRun& run, std::ptrdiff_t k) {
  return PLUCK_HAS_VECTORS && !kPreferSize && kHasWidth<1> && run.step == 1 &&
         run.dtype != Dtype::boolean && k <= tuning::kMostLaneBounded &&
         run.count >= tuning::kShortestLaneBounded * (k < 4 ? 4 : 1);
}

// With about the root of n / k elements each, blocks are as many as the hits that their maxima
// leave.
inline std::ptrdiff_t bounding_block(const KeyRun& run, std::ptrdiff_t k) {
  std::ptrdiff_t block = tuning::kShortestBoundingBlock;
  for (std::ptrdiff_t rest = run.count / block / block; rest > k; rest >>= 2) block *= 2;
  return block;
}

// The hits after which a scan from a start bound had better look for those maxima. A sample lets
// through about two blocks of sorted data.
inline std::ptrdiff_t usual_hits(const KeyRun& run, std::ptrdiff_t k) {
  return tuning::kUsualHitsPerEntry * k + (has_lane_bound(run, k) ? 0 : 2 * bounding_block(run, k));
}

}  // namespace pluck::detail
