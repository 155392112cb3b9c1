// A key from which a top-k can start. That saves about half of the
// heap's work on random data, and nearly all on smooth or sorted data.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {

// A key that a few times `k` elements probably reach, or 0. About once in a hundred fewer than `k`
// do, and the top-k must start again without it.
AnyKey start_bound(Isa isa, const KeyRun& run, std::ptrdiff_t k);

// Returns `select(range)`, which finds the best `k` elements in a range that it may change, and
// says how many there were. It first tries the part of the range from the `start_bound` up.
template <class Select>
std::ptrdiff_t with_start_bound(Isa isa, const KeyRun& run, std::ptrdiff_t k, const KeyRange& range,
                                Select select) {
  const AnyKey bound = kPreferSize ? 0 : start_bound(isa, run, k);
  for (bool is_bounded = bound > range.least;; is_bounded = false) {
    KeyRange tried = {is_bounded ? bound : range.least, range.most};
    const std::ptrdiff_t count = select(tried);
    if (count == k || !is_bounded) return count;
  }
}

// Whether the bound comes from vector lanes. It is then tight and certain, and pays on short runs.
inline bool has_lane_bound(const KeyRun& run, std::ptrdiff_t k) {
  return PLUCK_HAS_VECTORS && !kPreferSize && kHasWidth<1> && run.step == 1 &&
         run.dtype != Dtype::boolean && k <= tuning::kMostLaneBounded &&
         run.count >= tuning::kShortestLaneBounded;
}

}  // namespace pluck::detail
