// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/loops/long_items.h"

#include "kernels/indexing/loops/indexed_loops.h"

#if PLUCK_HAS_VECTORS && !defined(PLUCK_USES_HELIUM)

#define PLUCK_ISA_SOURCE "kernels/indexing/loops/long_items.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

template <Picking kPicking, bool kScatter>
IndexedKernel long_item_move(const IndexedBlock& block) {
  return PLUCK_FOR_ISA(block.isa, choose_vectors<Byte, kPicking, kScatter, false>)(block);
}

template <class T>
IndexedKernel long_item_sum(const IndexedBlock& block) {
  return PLUCK_FOR_ISA(block.isa, choose_vectors<T, Picking::slices, true, true>)(block);
}

template IndexedKernel long_item_move<Picking::slices, false>(const IndexedBlock& block);
template IndexedKernel long_item_move<Picking::slices, true>(const IndexedBlock& block);
template IndexedKernel long_item_move<Picking::lists, false>(const IndexedBlock& block);
template IndexedKernel long_item_move<Picking::lists, true>(const IndexedBlock& block);
template IndexedKernel long_item_move<Picking::pairs, false>(const IndexedBlock& block);
template IndexedKernel long_item_move<Picking::pairs, true>(const IndexedBlock& block);
template IndexedKernel long_item_sum<std::uint8_t>(const IndexedBlock& block);
template IndexedKernel long_item_sum<std::uint16_t>(const IndexedBlock& block);
template IndexedKernel long_item_sum<std::uint32_t>(const IndexedBlock& block);
template IndexedKernel long_item_sum<float>(const IndexedBlock& block);

}  // namespace pluck::detail

#endif
