// The micro-kernels that combine updates with the elements that their positions pick, in order.
// Positions are at least as wide as a register.
#pragma once

#include <pluck/scatter.h>

#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// The kernels of a reduction other than `replace` (for `mean`, of the sum), to be run in turn from
// 0 until one is null. Without `include_self`, the first update of each place replaces it.
IndexedKernel reducing_pass(Reduce reduce, Dtype dtype, bool include_self, int turn);

// Adds 1 to each picked element, which is u32 or u64, and ignores the plain side.
void count_items(const IndexedBlock& block);

}  // namespace pluck::detail
