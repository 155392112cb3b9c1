// Comparing the elements of two tensors.
#pragma once

#include <pluck/compare.h>

#include "kernels/common/map.h"

namespace pluck::detail {

// What to write for each way in which `a` can stand to `b`, so that one loop serves all relations.
struct Comparison {
  Dtype dtype;
  Byte if_less;
  Byte if_equal;
  Byte if_greater;
  Byte if_nan;
};

Comparison comparison_of(Dtype dtype, Relation relation);

// The loop from two inputs of a built dtype to a mask. Its parameters are a `Comparison`.
MapLoop compare_loop(Isa isa, Dtype dtype);

}  // namespace pluck::detail
