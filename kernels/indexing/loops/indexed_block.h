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
// `scale`. Positions are in range, but see `may_skip` and `plain_limit`.
struct IndexedBlock {
  Dtype dtype;
  Reduce reduce;
  // The width of a position. One wider than a register is read by its low word.
  std::uint8_t index_bytes;
  // The low bits of every address and step by which an item is reached, or-ed together.
  std::uint8_t alignment_bits;
  // Whether a position may be kSkipped.
  bool may_skip;
  // Whether each item has a second position, `second_offset` bytes after its first. It counts
  // items.
  bool has_pairs;
  Byte* values;
  Byte* table;
  const Byte* index;
  std::ptrdiff_t item_bytes;
  std::ptrdiff_t scale;
  std::ptrdiff_t second_offset;
  // The size-first build reads single indices as they are, whatever the check found. Those whose
  // bits are not below `plain_limit` are resolved by `coding`, which is null for a tile.
  std::size_t plain_limit;
  const IndexCoding* coding;
  Loop columns;
  Loop rows;
};

using IndexedKernel = void (*)(const IndexedBlock& block);

// Gives the kernel for blocks that differ from this one only in their addresses, their rows and the
// number of their columns; or null if the indices must be decoded first. There is always one for
// single positions as wide as a register, and in the size-first build for any single indices.
using IndexedChooser = IndexedKernel (*)(const IndexedBlock& block);

// How the items of a packed row are found.
enum class Picking : std::uint8_t {
  elements,  // Positions count the items of one table, which an addressing mode scales for free.
  slices,    // They have any scale.
  across,    // Likewise, and the table moves from column to column.
  tuples,    // An item has two positions, side by side.
  lists,     // It has one in each of two lists.
};

// Whether the values and the indices of a row lie side by side, and none is skipped.
inline bool has_packed_rows(const IndexedBlock& block, int tuple_length = 1) {
  return block.columns.step[kValues] == block.item_bytes &&
         block.columns.step[kIndex] == block.index_bytes * tuple_length && !block.may_skip;
}

// Returns `choose(Position())` for the block's width of position if that is one of `kWidths`, a set
// of bits, and can occur. Otherwise null.
template <unsigned kWidths = 1 | 2 | 4 | kPositionBytes, class Choose>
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
