// SPDX-License-Identifier: Apache-2.0
// The work that the micro-kernels of gathers and scatters are handed.
#pragma once

#include <pluck/scatter.h>

#include "kernels/common/loop.h"
#include "kernels/indexing/loops/index_decode.h"

namespace pluck::detail {

// The operands of a block's loops. Indices pick from the table. The values are walked in order:
// they are a gather's output, or a scatter's updates.
enum IndexedOperand : std::uint8_t { kValues, kTable, kIndex };

// Rows of columns of items. An item lies at `values`, and at `table` plus its position times
// `scale`. Unless the `validity` is `in_range`, an index whose bits are not below `plain_limit`
// stands for what `coding` makes of it. A tile has no coding, and holds positions or kSkipped.
struct IndexedBlock {
  Dtype dtype;
  Reduce reduce;
  // The width of a position. One wider than a register is read by its low word.
  std::uint8_t index_bytes;
  // The low bits of every address and step by which an item is reached, or-ed together.
  std::uint8_t alignment_bits;
  IndexValidity validity;
  // The positions of each item, `component_step` bytes apart. Tuples are in range. Their last
  // position counts items, and the second of three is multiplied by `middle_scale`.
  std::uint8_t tuple_length;
  // Set only where there is a choice.
  Isa isa;
  Byte* values;
  Byte* table;
  const Byte* index;
  std::ptrdiff_t item_bytes;
  std::ptrdiff_t scale;
  std::ptrdiff_t middle_scale;
  std::ptrdiff_t component_step;
  std::size_t plain_limit;
  const IndexCoding* coding;
  Loop columns;
  Loop rows;
};

using IndexedKernel = void (*)(const IndexedBlock& block);

// Gives the kernel for blocks that differ from this one only in their addresses, their rows and the
// number of their columns. There is always one for single indices. Null means that tuples must be
// decoded first.
using IndexedChooser = IndexedKernel (*)(const IndexedBlock& block);

// How the items of a packed row are found.
enum class Picking : std::uint8_t {
  elements,  // Positions count the items of one table, which an addressing mode scales for free.
  slices,    // They have any scale.
  across,    // Likewise, and the table moves from column to column.
  wrapping,  // Likewise, and negative indices count from the end.
  lists,     // An item has a position in each of two lists.
  pairs,     // It has two side by side,
  triples,   // or three.
};

// The indices that lie side by side for each item.
constexpr int tuple_span(Picking picking) {
  return picking == Picking::triples ? 3 : picking == Picking::pairs ? 2 : 1;
}

// Whether the values and the indices of a row lie side by side, and the indices are of this kind.
inline bool has_packed_rows(const IndexedBlock& block, int span = 1,
                            IndexValidity validity = IndexValidity::in_range) {
  return block.columns.step[kValues] == block.item_bytes &&
         block.columns.step[kIndex] == block.index_bytes * span && block.validity == validity;
}

// Returns `choose(Position())` for the block's width of position if that is one of `kWidths`, a set
// of bits, and can occur. Otherwise null.
template <unsigned kWidths = 1 | 2 | 4 | 8, class Choose>
PLUCK_ALWAYS_INLINE IndexedKernel with_position(const IndexedBlock& block, Choose choose) {
  constexpr DtypeSet kOccurring = kBuiltIndices | bit_of(dtype_of<std::ptrdiff_t>());
  if constexpr ((kWidths & 4) != 0 && kHasWidth<4, kOccurring>) {
    if (block.index_bytes == 4) return choose(std::uint32_t{});
  }
  if constexpr ((kWidths & 8) != 0 && kHasWidth<8, kOccurring>) {
    if (block.index_bytes == 8) return choose(std::uint64_t{});
  }
  if constexpr ((kWidths & 1) != 0 && kHasWidth<1, kOccurring>) {
    if (block.index_bytes == 1) return choose(std::uint8_t{});
  }
  if constexpr ((kWidths & 2) != 0 && kHasWidth<2, kOccurring>) {
    if (block.index_bytes == 2) return choose(std::uint16_t{});
  }
  return nullptr;
}

}  // namespace pluck::detail
