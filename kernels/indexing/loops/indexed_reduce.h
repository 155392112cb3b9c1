// SPDX-License-Identifier: Apache-2.0
// The micro-kernels that combine updates with the elements that their positions pick, in order.
#pragma once

#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// The one pass of a block's reduction, which is not `replace` (for `mean`, of the sum), over
// numbers that include themselves.
IndexedKernel choose_combiner(const IndexedBlock& block);

// The passes of any other, to be run in turn from 0 until one is null. Without `include_self`, the
// first update of each place replaces it.
IndexedChooser reducing_pass(Dtype dtype, bool include_self, int turn);

// The pass that adds 1 to each picked element, which is u32 or u64, and ignores the values.
IndexedKernel choose_counter(const IndexedBlock& block);

// Divides the `line.size` sums at `sums`, `line.step[0]` apart, by their contiguous `counts` plus
// `self`, unless the count is 0. The dtype is not bool. Integers floor.
void divide_sums(Byte* sums, Dtype dtype, const Loop& line, const Byte* counts,
                 std::ptrdiff_t count_bytes, bool self);

}  // namespace pluck::detail
