// SPDX-License-Identifier: Apache-2.0
// Comparing elements with one number. For every relation, those that pass are a range of ranks that
// may wrap, so a single test serves all six.
#pragma once

#include <pluck/compare.h>

#include "kernels/common/map.h"

namespace pluck::detail {

// An integer's rank is its bits. A float's is its bits with the magnitude inverted if it is
// negative, which orders them as signed integers, with the NaNs at both ends.
struct RankRange {
  // The range is [first, first + span], wrapping in the width of the elements.
  std::uint64_t first;
  std::uint64_t span;
  // What to write for the elements in it; the rest get 0. It is 1, or else the range is everything.
  Byte inside;
};

// The elements of `dtype` for which `element relation value` holds. `value` is not NaN.
RankRange range_where(Dtype dtype, Relation relation, double value);

// The elements of `dtype` that are not zero.
RankRange range_of_nonzero(Dtype dtype);

// The loop from a built dtype to a mask. Its parameters are `range`, which it may restate.
MapLoop in_range_loop(Isa isa, Dtype dtype, RankRange& range);

}  // namespace pluck::detail
