// SPDX-License-Identifier: Apache-2.0
// Running sums along a block of lines.
#pragma once

#include <pluck/isa.h>

#include "kernels/common/reduce.h"
#include "runtime/dtype_sets.h"

namespace pluck::detail {

// The built dtypes that a sum of integers or bools may have.
inline constexpr DtypeSet kBuiltSums = (kBuiltData | kBuiltIndices) & kIntegerDtypes;

// Floats keep their dtype. The other terms have sums of `kBuiltSums`.
constexpr Role role_of_sums(Dtype terms) {
  return (bit_of(terms) & kFloatDtypes) != 0 ? exactly(terms)
                                             : make_role(kIntegerDtypes, kBuiltSums);
}

struct alignas(4) SumRule {
  Dtype terms;
  Dtype sums;
  bool exclusive;
  Isa isa;
};

// Writes the sums to the block's first output, which may be exactly its data.
void sum_lines(const LineBlock& block, SumRule rule);

}  // namespace pluck::detail
