// The micro-kernels that combine updates with the elements that their positions pick, in order.
// Positions are at least as wide as a register.
#pragma once

#include <pluck/scatter.h>

#include "kernels/micro/indexed_block.h"

namespace pluck::detail {

// The kernel of a reduction other than `replace`; for `mean`, the sum.
IndexedKernel reducing_kernel(Reduce reduce, Dtype dtype);

// Passes that, run in turn, let the first update of each place replace it and the others reduce.
// The last is null unless it is needed.
struct PassesWithoutSelf {
  IndexedKernel pass[3];
};
PassesWithoutSelf passes_without_self(Reduce reduce, Dtype dtype);

// Adds 1 to each picked element, which is u32 or u64, and ignores the plain side.
void count_items(const IndexedBlock& block);

// Divides a sum of `dtype`, which is not bool, by its `terms` > 0. Integers floor.
void divide_sum(Byte* sum, Dtype dtype, std::size_t terms);

}  // namespace pluck::detail
