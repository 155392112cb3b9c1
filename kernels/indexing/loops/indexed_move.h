// The micro-kernels that move items by position, bit for bit. A skipped read gives zeros.
#pragma once

#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// Choosers of a move from the table to the values, and back. Each item has one position.
IndexedKernel choose_gather(const IndexedBlock& block);
IndexedKernel choose_scatter(const IndexedBlock& block);

// Likewise for items that may have a pair of positions, side by side or in two lists. Only the
// kernels that need them link these.
IndexedKernel choose_tuple_gather(const IndexedBlock& block);
IndexedKernel choose_tuple_scatter(const IndexedBlock& block);
IndexedKernel choose_list_gather(const IndexedBlock& block);
IndexedKernel choose_list_scatter(const IndexedBlock& block);

}  // namespace pluck::detail
