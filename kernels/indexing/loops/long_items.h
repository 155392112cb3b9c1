// SPDX-License-Identifier: Apache-2.0
// Loops for packed items of a vector or more, such as the rows of an embedding, on cores that are
// limited by the width of their loads and stores.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/indexing/loops/indexed_block.h"
#include "platform/vector/vector.h"

namespace pluck::detail {

inline constexpr bool kHasLongItemLoops = kSuperscalar && PLUCK_HAS_VECTORS && !kPreferSize;

// Whether the loops below take the items of `block`, whose rows are packed.
inline bool has_long_items(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kWidestVector = 32;
  return block.item_bytes >= kWidestVector && block.item_bytes <= tuning::kLongestVectorItem &&
         block.columns.step[kTable] == 0;
}

// `kPicking` is `slices`, `lists` or `pairs`.
template <Picking kPicking, bool kScatter>
IndexedKernel long_item_move(const IndexedBlock& block);

// T is float, or an unsigned integer of up to 32 bits.
template <class T>
IndexedKernel long_item_sum(const IndexedBlock& block);

}  // namespace pluck::detail
