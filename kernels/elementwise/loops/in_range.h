// Comparing elements with one number. For every relation, those that pass are a range of ranks, or
// all but one, so a single test serves all six.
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
  // What to write for the elements in it: 0 or 1. The rest get the other.
  Byte inside;
};

// The elements of `dtype` for which `element relation value` holds. `value` is not NaN.
RankRange range_where(Dtype dtype, Relation relation, double value);

// The elements of `dtype` that are not zero.
RankRange range_of_nonzero(Dtype dtype);

// The loop from a built dtype to a mask. Its parameters are a `RankRange`.
MapLoop in_range_loop(Isa isa, Dtype dtype);

}  // namespace pluck::detail
