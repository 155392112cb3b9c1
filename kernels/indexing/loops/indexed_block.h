// The work that the micro-kernels of indexed reads and writes are handed.
#pragma once

#include <pluck/dtype.h>

#include "kernels/common/loop.h"
#include "kernels/indexing/loops/index_values.h"

namespace pluck::detail {

// The operands of a block's loops. The plain side is a read's output or a write's updates.
enum IndexedOperand : std::uint8_t { kPlain, kIndexed, kIndex };

// Where items are. An item is `run` bytes, which lie at `plain`, and at `indexed` plus `scale`
// times the item's position. Positions are in range, unless they are `irregular`.
struct IndexedItems {
  Byte* plain;
  Byte* indexed;
  const Byte* index;
  std::ptrdiff_t scale;
  std::ptrdiff_t run;
  union {
    // What is added to a negative position. Only irregular ones can be negative.
    std::ptrdiff_t wrap;
    // For pairs of positions: what the second is multiplied by.
    std::ptrdiff_t second_scale;
  };
  Dtype dtype;
  // The width of a position. One wider than a register is read by its low word.
  std::uint8_t index_bytes;
  // The low bits of every address and step by which an item is reached, or-ed together.
  std::uint8_t alignment_bits;
  // Whether positions may be negative: kSkipped in a tile, or else counting from the end.
  bool irregular;
};

// Rows of columns of items.
struct IndexedBlock : IndexedItems {
  Loop columns;
  Loop rows;
};

using IndexedKernel = void (*)(const IndexedBlock& block);

// Gives the kernel for blocks of these items and columns, however many there are, or null if their
// positions must be decoded first. There is always one for positions as wide as a register.
using IndexedChooser = IndexedKernel (*)(const IndexedItems& items, const Loop& columns);

// Calls `line(plain, indexed, index)` for each row. No pointer is moved past the last one.
template <class Line>
PLUCK_ALWAYS_INLINE void for_each_row(const IndexedBlock& block, Line line) {
  Byte* plain = block.plain;
  Byte* indexed = block.indexed;
  const Byte* index = block.index;
  for (std::ptrdiff_t rows = block.rows.size;;) {
    line(plain, indexed, index);
    if (--rows == 0) return;
    plain += block.rows.step[kPlain];
    indexed += block.rows.step[kIndexed];
    index += block.rows.step[kIndex];
  }
}

// Calls `item(plain, indexed)` for each item, and `skipped(plain)` for each skipped one.
template <class Position, class Item, class Skipped>
PLUCK_ALWAYS_INLINE void for_each_item(const IndexedBlock& block, Item item, Skipped skipped) {
  const Loop columns = block.columns;
  const std::ptrdiff_t scale = block.scale;
  const std::ptrdiff_t wrap = block.wrap;
  for_each_row(block, [&](Byte* plain, Byte* indexed, const Byte* index) PLUCK_INLINE_LAMBDA {
    for (std::ptrdiff_t left = columns.size;;) {
      const std::ptrdiff_t position = load<Position>(index);
      if (PLUCK_LIKELY(position != PTRDIFF_MIN)) {
        item(plain, indexed + wrap_index(position, wrap) * scale);
      } else {
        skipped(plain);
      }
      if (--left == 0) return;
      plain += columns.step[kPlain];
      indexed += columns.step[kIndexed];
      index += columns.step[kIndex];
    }
  });
}

// Whether each row's items and positions lie side by side, and are regular.
PLUCK_ALWAYS_INLINE bool has_packed_rows(const IndexedItems& items, const Loop& columns) {
  return columns.step[kPlain] == items.run && columns.step[kIndex] == items.index_bytes &&
         !items.irregular;
}

}  // namespace pluck::detail
