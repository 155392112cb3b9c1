// SPDX-License-Identifier: Apache-2.0
// The micro-kernels that move items by position, bit for bit. A skipped read gives zeros.
#pragma once

#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// Choosers of a move from the table to the values, and back. Each item has one position.
IndexedKernel choose_gather(const IndexedBlock& block);
IndexedKernel choose_scatter(const IndexedBlock& block);

// Likewise for items that may have several positions, side by side or in two lists. Only the
// kernels that need them link these.
template <bool kScatter>
IndexedKernel choose_tuple_move(const IndexedBlock& block);
template <bool kScatter>
IndexedKernel choose_list_move(const IndexedBlock& block);

}  // namespace pluck::detail
