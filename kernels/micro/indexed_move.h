// The micro-kernels that move items by position, bit for bit. A skipped read gives zeros.
#pragma once

#include "kernels/micro/indexed_block.h"

namespace pluck::detail {

// From the indexed side to the plain one, and back.
void read_items(const IndexedBlock& block);
void write_items(const IndexedBlock& block);

// Likewise with a pair of positions for each item. The columns move through the items and the pairs
// without gaps, and nothing is skipped.
void read_items_by_pairs(const IndexedBlock& block);
void write_items_by_pairs(const IndexedBlock& block);

}  // namespace pluck::detail
