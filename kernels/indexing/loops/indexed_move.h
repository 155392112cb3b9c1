// The micro-kernels that move items by position, bit for bit. A skipped read gives zeros.
#pragma once

#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// Choosers of a move from the indexed side to the plain one, and back.
IndexedKernel choose_reader(const IndexedItems& items, const Loop& columns);
IndexedKernel choose_writer(const IndexedItems& items, const Loop& columns);

// Likewise with a pair of positions side by side for each item, none skipped. These may give null
// for any width of position.
IndexedKernel choose_pair_reader(const IndexedItems& items, const Loop& columns);
IndexedKernel choose_pair_writer(const IndexedItems& items, const Loop& columns);

}  // namespace pluck::detail
