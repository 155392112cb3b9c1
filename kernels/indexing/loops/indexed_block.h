// The work that the micro-kernels of gathers and scatters are handed.
#pragma once

#include <pluck/scatter.h>

#include "kernels/common/loop.h"
#include "kernels/indexing/loops/index_values.h"

namespace pluck::detail {

// The operands of a block's loops. Indices pick from the table. The values are walked in order:
// they are a gather's output, or a scatter's updates.
enum IndexedOperand : std::uint8_t { kValues, kTable, kIndex };

// Longer tuples of positions are folded into one position before a micro-kernel sees them.
inline constexpr int kLongestTuple = 3;

// Rows of columns of items. An item lies at `values`, and at `table` plus its positions times their
// scales. Positions are in range, unless they `may_be_negative`.
struct IndexedBlock {
  Dtype dtype;
  Reduce reduce;
  // The width of a position. One wider than a register is read by its low word.
  std::uint8_t index_bytes;
  // The positions of each item, which lie side by side.
  std::uint8_t tuple_length;
  // The low bits of every address and step by which an item is reached, or-ed together.
  std::uint8_t alignment_bits;
  // A negative position is kSkipped, or else has `wrap` added to it.
  bool may_be_negative;
  std::ptrdiff_t wrap;
  Byte* values;
  Byte* table;
  const Byte* index;
  std::ptrdiff_t item_bytes;
  std::ptrdiff_t scale[kLongestTuple];
  Loop columns;
  Loop rows;
};

using IndexedKernel = void (*)(const IndexedBlock& block);

// Gives the kernel for blocks that differ from this one only in their addresses, their rows and the
// number of their columns; or null if the indices must be decoded first. There is always one for
// single positions as wide as a register.
using IndexedChooser = IndexedKernel (*)(const IndexedBlock& block);

// Whether the values and the positions of a row lie side by side, and none is negative.
inline bool has_packed_rows(const IndexedBlock& block, int tuple_length = 1) {
  return block.columns.step[kValues] == block.item_bytes &&
         block.columns.step[kIndex] == block.index_bytes * tuple_length && !block.may_be_negative;
}

// Calls `row(values, table, index)` for each row. No pointer is moved past the last one.
template <class Row>
PLUCK_ALWAYS_INLINE void for_each_row(const IndexedBlock& block, Row row) {
  PLUCK_ASSERT(block.rows.size > 0 && block.columns.size > 0);
  Byte* values = block.values;
  Byte* table = block.table;
  const Byte* index = block.index;
  for (std::ptrdiff_t rows = block.rows.size;;) {
    row(values, table, index);
    if (--rows == 0) return;
    values += block.rows.step[kValues];
    table += block.rows.step[kTable];
    index += block.rows.step[kIndex];
  }
}

// Calls `item(values, table)` for each item, and `skipped(values)` for each skipped one.
template <class Position, class Item, class Skipped>
PLUCK_ALWAYS_INLINE void for_each_item(const IndexedBlock& block, Item item, Skipped skipped) {
  PLUCK_ASSERT(block.tuple_length == 1 && block.index_bytes >= sizeof(Position));
  const Loop columns = block.columns;
  const std::ptrdiff_t scale = block.scale[0];
  const std::ptrdiff_t wrap = block.wrap;
  for_each_row(block, [&](Byte* values, Byte* table, const Byte* index) {
    for (std::ptrdiff_t left = columns.size;;) {
      const std::ptrdiff_t position = load<Position>(index);
      if (PLUCK_LIKELY(position != kSkipped)) {
        item(values, table + wrap_index(position, wrap) * scale);
      } else {
        skipped(values);
      }
      if (--left == 0) return;
      values += columns.step[kValues];
      table += columns.step[kTable];
      index += columns.step[kIndex];
    }
  });
}

}  // namespace pluck::detail
