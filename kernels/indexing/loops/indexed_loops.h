// SPDX-License-Identifier: Apache-2.0
// The scalar loops over the items of a block, for moves and reductions alike.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"
#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// Calls `item(values, place)` for each item of any block of single positions, and `skipped(values)`
// for each skipped one.
template <class Position, class Item, class Skipped>
PLUCK_ALWAYS_INLINE void for_each_item(const IndexedBlock& block, Item item, Skipped skipped) {
  PLUCK_ASSERT(block.tuple_length == 1 && block.rows.size > 0 && block.columns.size > 0);
  const Loop columns = block.columns;
  const std::ptrdiff_t scale = block.scale;
  const std::ptrdiff_t width = block.index_bytes;
  const std::size_t plain_limit = block.plain_limit;
  std::ptrdiff_t row = 0;
  do {
    // These step once past the last column.
    std::uintptr_t values = address_of(block.values + row * block.rows.step[kValues]);
    std::uintptr_t table = address_of(block.table + row * block.rows.step[kTable]);
    const Byte* index = block.index + row * block.rows.step[kIndex];
    std::ptrdiff_t left = columns.size;
    do {
      std::ptrdiff_t position = load_position<Position>(index, width);
      bool is_kept = true;
      if (PLUCK_UNLIKELY(static_cast<std::size_t>(position) >= plain_limit)) {
        if (!kPreferSize && block.validity == IndexValidity::negative && width >= kPositionBytes) {
          position += block.coding->limit;
        } else {
          if (block.coding != nullptr) position = decode_index(*block.coding, index);
          is_kept = position != kSkipped;
        }
      }
      if (is_kept) {
        item(pointer_to(values), pointer_to(table) + position * scale);
      } else {
        skipped(pointer_to(values));
      }
      values += static_cast<std::uintptr_t>(columns.step[kValues]);
      table += static_cast<std::uintptr_t>(columns.step[kTable]);
      index = advanced(index, columns.step[kIndex]);
    } while (--left != 0);
  } while (++row != block.rows.size);
}

// Walks packed rows. An `Action` is made from the block. `action(values, place)` deals with one
// item and leaves `values` past it. Its `kBytes` is the item's size, or 0 if that varies, and
// `kGroup` is how many items earn a place in one turn of the loop: 1, 2 or 4. This is a class
// because GCC leaves the captures of nested lambdas in memory.
template <class Action, class Position, Picking kPicking>
class PackedRows {
 public:
  PLUCK_ALWAYS_INLINE explicit PackedRows(const IndexedBlock& block)
      : action_(block),
        bytes_(Action::kBytes != 0 ? Action::kBytes : block.item_bytes),
        width_(position_bytes<Position>(block.index_bytes)),
        scale_(kPicking == Picking::elements ? bytes_ : block.scale),
        extra_(kPicking == Picking::lists      ? block.component_step
               : kPicking == Picking::triples  ? block.middle_scale
               : kPicking == Picking::wrapping ? block.coding->limit
                                               : 0),
        table_step_(kIsAcross ? block.columns.step[kTable] : 0),
        values_(block.values),
        table_(block.table),
        index_(block.index) {}

  PLUCK_ALWAYS_INLINE void run(const IndexedBlock& block) {
    std::ptrdiff_t rows = block.rows.size;
    if constexpr (kPicking == Picking::elements && !kIsRare) {
      // Only rows of elements are often short. The others need the registers.
      const std::ptrdiff_t columns = block.columns.size;
      const Loop gaps = gaps_of(block);
      if (columns == 2) {
        // The two best of each row, say: the tests of a row's length would cost more than its
        // items.
        while (pick<2>(), --rows != 0) cross(gaps);
      } else {
        while (pick_row(columns), --rows != 0) cross(gaps);
      }
    } else {
      while (pick_row(block.columns.size), --rows != 0) cross(gaps_of(block));
    }
  }

 private:
  static constexpr bool kIsAcross = kPicking == Picking::across || kPicking == Picking::wrapping;
  static constexpr bool kPairs = kPicking == Picking::lists || kPicking == Picking::pairs;
  // These earn the flash of no more than one item in a turn.
  static constexpr bool kIsRare =
      !kSuperscalar &&
      (kPicking == Picking::wrapping || position_bytes<Position>(4) > kPositionBytes ||
       (kIsAcross && position_bytes<Position>(4) == 2));
  static constexpr int kGroup = kIsRare                         ? 1
                                : kPairs && Action::kBytes != 0 ? greater(Action::kGroup, 2)
                                                                : Action::kGroup;

  std::ptrdiff_t index_step() const { return tuple_span(kPicking) * width_; }

  // From the end of one row to the start of the next.
  PLUCK_ALWAYS_INLINE Loop gaps_of(const IndexedBlock& block) const {
    const std::ptrdiff_t* const step = block.rows.step;
    const std::ptrdiff_t columns = block.columns.size;
    return {0,
            {step[kValues] - columns * bytes_, step[kTable] - columns * table_step_,
             step[kIndex] - columns * index_step()}};
  }
  PLUCK_ALWAYS_INLINE void cross(Loop gaps) {
    values_ += gaps.step[kValues];
    table_ = advanced(table_, gaps.step[kTable]);
    index_ += gaps.step[kIndex];
  }

  // Where the coming item of this number lies, but for the table's steps up to it.
  PLUCK_ALWAYS_INLINE Byte* place(std::ptrdiff_t item) const {
    const Byte* const index = index_ + item * index_step();
    std::ptrdiff_t position = load_position<Position>(index, width_);
    if constexpr (kPicking == Picking::wrapping) position = wrap_index(position, extra_);
    const Byte* place = advanced(table_, position * scale_);
    if constexpr (kPicking == Picking::triples)
      place += load_position<Position>(index + width_, width_) * extra_;
    if constexpr (kPicking >= Picking::lists) {
      const std::ptrdiff_t last = kPicking == Picking::lists ? extra_ : index_step() - width_;
      place += load_position<Position>(advanced(index, last), width_) * bytes_;
    }
    return const_cast<Byte*>(place);
  }

  template <int kCount>
  PLUCK_ALWAYS_INLINE void pick() {
    // Loading two positions before either is used lets one instruction do it.
    constexpr bool kInTwos = kCount > 1 && kPicking <= Picking::wrapping && !PLUCK_THUMB1;
    PLUCK_UNROLL(4)
    for (int i = 0; i < kCount; i += kInTwos ? 2 : 1) {
      Byte* const first = place(i);
      table_ = advanced(table_, table_step_);
      Byte* const second = kInTwos ? place(i + 1) : nullptr;
      if constexpr (kInTwos) table_ = advanced(table_, table_step_);
      action_(values_, first);
      if constexpr (kInTwos) action_(values_, second);
    }
    index_ += kCount * index_step();
    keep_in_register(index_);
    keep_in_register(values_);
  }

  PLUCK_ALWAYS_INLINE void pick_row(std::ptrdiff_t columns) {
    const Byte* const end = index_ + columns * index_step();
    if (kGroup > 1 && (columns & 1) != 0) pick<1>();
    if (kGroup > 2 && (columns & 2) != 0) pick<2>();
    if (kGroup > 1 && index_ == end) return;
    do {
      // The hardware cannot guess where the coming items start.
      if (kSuperscalar && Action::kBytes == 0 && bytes_ > tuning::kLongestInlineItem &&
          end - index_ > tuning::kItemsPrefetched * index_step()) {
        const Byte* const coming = place(tuning::kItemsPrefetched);
        __builtin_prefetch(coming);
        __builtin_prefetch(coming + tuning::kCacheLineBytes);
      }
      pick<kGroup>();
    } while (index_ != end);
  }

  Action action_;
  std::ptrdiff_t bytes_;
  std::ptrdiff_t width_;
  std::ptrdiff_t scale_;
  // What lists, triples and wrapping each need besides.
  std::ptrdiff_t extra_;
  std::ptrdiff_t table_step_;
  Byte* values_;
  const Byte* table_;
  const Byte* index_;
};

template <class Action, class Position, Picking kPicking>
void run_packed(const IndexedBlock& block) {
  PLUCK_ASSERT(has_packed_rows(block, tuple_span(kPicking), block.validity));
  PackedRows<Action, Position, kPicking>(block).run(block);
}

}  // namespace pluck::detail
