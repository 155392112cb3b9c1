// SPDX-License-Identifier: Apache-2.0
// Ordering many short lines with one in each lane of a vector, and no branch on the data.
#pragma once

#include "kernels/sorting/loops/short/insertion_list.h"

namespace pluck::detail {

inline constexpr bool kHasLanes = PLUCK_HAS_VECTORS && !kPreferSize;

// Whether the top-k of many lines like this one is quickest in lanes. A lane has no room for all of
// a 32-bit key beside its position. Floats seldom differ only in their last bits, but integers do.
inline bool suits_lanes(const LineTask& line) {
  const KeyRun& run = line.run;
  return kHasLanes && lesser(line.k, run.count - 1) < tuning::kMostInLanes &&
         is_built_among<kShortIntegers | kSingleDtypes>(run.dtype) &&
         run.count <= tuning::kLongestInLanes >> dtype_size(run.dtype) / 2 &&
         run.count * line.k <= tuning::kMostLaneSteps;
}

// Does the top-k of as many of the `lines` as it can, which are not in place and suit lanes, and
// says whether any are left.
bool order_in_lanes(LineTask& line);

// Likewise for lines that may not suit.
inline bool remain_after_lanes(LineTask& line) {
  if constexpr (kHasLanes)
    return line.lines.size == 1 || !suits_lanes(line) || order_in_lanes(line);
  return true;
}

}  // namespace pluck::detail
