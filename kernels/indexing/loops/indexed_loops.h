// The scalar loops over the items of a block, for moves and reductions alike.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/indexing/indexing_tuning.h"
#include "kernels/indexing/loops/indexed_block.h"

namespace pluck::detail {

// Calls `item(values, place)` for each item of any block of single positions, and `skipped(values)`
// for each skipped one.
template <class Position, class Item, class Skipped>
PLUCK_ALWAYS_INLINE void for_each_item(const IndexedBlock& block, Item item, Skipped skipped) {
  PLUCK_ASSERT(!block.has_pairs && block.rows.size > 0 && block.columns.size > 0);
  const Loop columns = block.columns;
  const std::ptrdiff_t scale = block.scale;
  const std::ptrdiff_t width = block.index_bytes;
  const std::size_t plain_limit = kPreferSize ? block.plain_limit : 0;
  std::ptrdiff_t row = 0;
  do {
    // These step once past the last column.
    std::uintptr_t values = address_of(block.values + row * block.rows.step[kValues]);
    std::uintptr_t table = address_of(block.table + row * block.rows.step[kTable]);
    const Byte* index = block.index + row * block.rows.step[kIndex];
    std::ptrdiff_t left = columns.size;
    do {
      std::ptrdiff_t position = load_position<Position>(index, width);
      const bool is_plain = kPreferSize && static_cast<std::size_t>(position) < plain_limit;
      if (kPreferSize && PLUCK_UNLIKELY(!is_plain) && block.coding != nullptr) {
        position = decode_index(*block.coding, index);
      }
      if (PLUCK_LIKELY(is_plain || position != kSkipped)) {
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
        second_offset_(kPicking == Picking::lists ? block.second_offset : width_),
        table_step_(kPicking == Picking::across ? block.columns.step[kTable] : 0),
        values_(block.values),
        table_(block.table),
        index_(block.index) {}

  PLUCK_ALWAYS_INLINE void run(const IndexedBlock& block) {
    std::ptrdiff_t rows = block.rows.size;
    if constexpr (kPicking == Picking::elements) {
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
  static constexpr bool kPairs = kPicking >= Picking::tuples;
  static constexpr int kGroup =
      kPairs && Action::kGroup == 1 && Action::kBytes != 0 ? 2 : Action::kGroup;

  PLUCK_ALWAYS_INLINE std::ptrdiff_t index_step() const {
    return kPicking == Picking::tuples ? 2 * width_ : width_;
  }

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

  PLUCK_ALWAYS_INLINE Byte* place_of(std::ptrdiff_t first, std::ptrdiff_t second) const {
    return const_cast<Byte*>(advanced(table_, first * scale_)) + second * bytes_;
  }
  PLUCK_ALWAYS_INLINE std::ptrdiff_t position(std::ptrdiff_t item, bool is_second) const {
    if (is_second && !kPairs) return 0;
    return load_position<Position>(
        advanced(index_ + item * index_step(), is_second ? second_offset_ : 0), width_);
  }

  template <int kCount>
  PLUCK_ALWAYS_INLINE void pick() {
    // Loading neighbours before either is used lets one instruction do it.
    constexpr int kLoaded = kCount > 1 && !kPairs && !PLUCK_THUMB1 ? 2 : 1;
    PLUCK_UNROLL(4)
    for (int i = 0; i < kCount; i += kLoaded) {
      const std::ptrdiff_t next = position(i + kLoaded - 1, false);
      action_(values_, place_of(position(i, false), position(i, true)));
      table_ = advanced(table_, table_step_);
      if constexpr (kLoaded == 2) {
        action_(values_, place_of(next, 0));
        table_ = advanced(table_, table_step_);
      }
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
        constexpr std::ptrdiff_t kCacheLine = 64;
        const Byte* const coming = place_of(position(tuning::kItemsPrefetched, false),
                                            position(tuning::kItemsPrefetched, true));
        __builtin_prefetch(coming);
        __builtin_prefetch(coming + kCacheLine);
      }
      pick<kGroup>();
    } while (index_ != end);
  }

  Action action_;
  std::ptrdiff_t bytes_;
  std::ptrdiff_t width_;
  std::ptrdiff_t scale_;
  std::ptrdiff_t second_offset_;
  std::ptrdiff_t table_step_;
  Byte* values_;
  const Byte* table_;
  const Byte* index_;
};

template <class Action, class Position, Picking kPicking>
void run_packed(const IndexedBlock& block) {
  PLUCK_ASSERT(has_packed_rows(block, kPicking == Picking::tuples ? 2 : 1));
  PackedRows<Action, Position, kPicking>(block).run(block);
}

}  // namespace pluck::detail
