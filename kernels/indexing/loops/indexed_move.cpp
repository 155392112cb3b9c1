#include "kernels/indexing/loops/indexed_move.h"
#include "kernels/indexing/indexing_tuning.h"

#include "kernels/common/running_address.h"
#include "kernels/indexing/loops/indexed_move_helium.h"
#include "kernels/indexing/loops/item_copies.h"

namespace pluck::detail {
namespace {

template <class Copy>
std::ptrdiff_t item_bytes(const IndexedBlock& block) {
  return Copy::kBytes != 0 ? Copy::kBytes : block.item_bytes;
}

template <class Position>
std::ptrdiff_t position_at(const Byte* index, std::ptrdiff_t number) {
  return static_cast<std::ptrdiff_t>(
      load<Position>(index + number * std::ptrdiff_t{sizeof(Position)}));
}

// Moves one item, and leaves `values` past it.
template <class Copy, bool kScatter>
void move_item(Byte*& values, Byte* table, std::ptrdiff_t bytes) {
  const Byte* from = kScatter ? values : table;
  Copy::copy(kScatter ? table : values, from, bytes);
  if constexpr (kScatter) values = const_cast<Byte*>(from);
}

// Any block of single positions.
template <class Copy, class Position, bool kScatter>
void move_strided(const IndexedBlock& block) {
  const std::ptrdiff_t bytes = item_bytes<Copy>(block);
  for_each_item<Position>(
      block, [&](Byte* values, Byte* table) { move_item<Copy, kScatter>(values, table, bytes); },
      [&](Byte* values) {
        PLUCK_NO_UNROLL
        for (std::ptrdiff_t i = 0; !kScatter && i < bytes; ++i) {
          // Or the compiler would use unaligned words.
          if constexpr (!kCopiesUnaligned) keep_in_register(values);
          values[i] = 0;
        }
      });
}

// Packed rows of single elements. With `kAcross`, the table moves from column to column too.
// Without, positions count its elements, which an addressing mode scales for free.
template <class Copy, class Position, bool kScatter, bool kAcross>
void move_elements(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kBytes = Copy::kBytes;
  constexpr std::ptrdiff_t kIndexBytes = sizeof(Position);
  constexpr int kGroup = kAcross || kIndexBytes != kPositionBytes ? 4 : 8;
  const std::ptrdiff_t scale = kAcross ? block.scale[0] : kBytes;
  const std::ptrdiff_t step = kAcross ? block.columns.step[kTable] : 0;
  PLUCK_ASSERT(has_packed_rows(block) && scale == block.scale[0] &&
               step == block.columns.step[kTable]);
  for_each_row(block, [&](Byte* values, Byte* first, const Byte* index) {
    // It steps once past the last column.
    std::uintptr_t table = address_of(first);
    const auto move = [&](int count) PLUCK_INLINE_LAMBDA {
      PLUCK_UNROLL(8)
      for (int i = 0; i < count; ++i) {
        const auto offset = static_cast<std::uintptr_t>(position_at<Position>(index, i) * scale);
        move_item<Copy, kScatter>(values, pointer_to(table + offset), kBytes);
        table += static_cast<std::uintptr_t>(step);
      }
      index += count * kIndexBytes;
      keep_in_register(index);
    };
    const Byte* const groups_end = index + (block.columns.size & -kGroup) * kIndexBytes;
    while (index != groups_end) move(kGroup);
    PLUCK_NO_UNROLL
    for (std::ptrdiff_t left = block.columns.size & (kGroup - 1); left != 0; --left) move(1);
  });
}

template <class Copy, class Position, bool kScatter, int kLength>
PLUCK_ALWAYS_INLINE void move_row(const IndexedBlock& block, Byte* values, Byte* table,
                                  const Byte* index) {
  constexpr std::ptrdiff_t kTupleBytes = kLength * sizeof(Position);
  const std::ptrdiff_t bytes = item_bytes<Copy>(block);
  std::ptrdiff_t scale[kLongestTuple] = {};
  for (int i = 0; i < kLength; ++i) scale[i] = block.scale[i];
  keep_in_register(table);
  // Helium counts loops for free, while Thumb-1 has no register left for a counter.
  auto left = static_cast<std::size_t>(block.columns.size);
  const Byte* const end = index + block.columns.size * kTupleBytes;
  do {
    Byte* picked = table;
    PLUCK_UNROLL(3)
    for (int i = 0; i < kLength; ++i) {
      picked += position_at<Position>(index, i) * scale[i];
      // Keeps each term a multiply-accumulate.
      keep_in_register(picked);
    }
    index += kTupleBytes;
    keep_in_register(index);
    move_item<Copy, kScatter>(values, picked, bytes);
  } while (PLUCK_THUMB1 ? index != end : --left != 0);
}

// Packed rows of items of one table, with `kLength` positions each.
template <class Copy, class Position, bool kScatter, int kLength>
void move_slices(const IndexedBlock& block) {
  PLUCK_ASSERT(has_packed_rows(block, kLength) && block.columns.step[kTable] == 0);
  // Multiplying leaves the row's loop the registers that three more pointers would take.
  for (std::ptrdiff_t row = 0; row < block.rows.size; ++row) {
    move_row<Copy, Position, kScatter, kLength>(
        block, block.values + row * block.rows.step[kValues],
        block.table + row * block.rows.step[kTable], block.index + row * block.rows.step[kIndex]);
  }
}

// Rows of long items, side by side among the values, with one position each. Any other steps cost
// little beside the copy.
template <class Copy, class Position, bool kScatter>
void move_long_slices(const IndexedBlock& block) {
  PLUCK_ASSERT(block.columns.step[kValues] == block.item_bytes && !block.may_be_negative);
  for_each_row(block, [&](Byte* values, Byte* table, const Byte* index) {
    const auto item = [&](std::ptrdiff_t i) {
      return table + i * block.columns.step[kTable] +
             position_at<Position>(index + i * block.columns.step[kIndex], 0) * block.scale[0];
    };
    for (std::ptrdiff_t left = block.columns.size;;) {
      // The hardware cannot guess where the coming items start.
      if (kSuperscalar && std::is_same_v<Copy, AnyCopy> &&
          block.item_bytes > tuning::kLongestInlineItem) {
        constexpr std::ptrdiff_t kCacheLine = 64;
        const Byte* const coming = item(lesser(tuning::kItemsPrefetched, left - 1));
        __builtin_prefetch(coming, kScatter ? 1 : 0);
        __builtin_prefetch(coming + kCacheLine, kScatter ? 1 : 0);
      }
      move_item<Copy, kScatter>(values, item(0), block.item_bytes);
      if (--left == 0) return;
      table += block.columns.step[kTable];
      index += block.columns.step[kIndex];
    }
  });
}

// Returns `choose(Position())` for the block's width of position if that is one of `kWidths`, a set
// of bits, and can occur. Otherwise null.
template <unsigned kWidths, class Choose>
IndexedKernel with_position(const IndexedBlock& block, Choose choose) {
  constexpr DtypeSet kOccurring = kBuiltIndices | bit_of(dtype_of<std::ptrdiff_t>());
  if constexpr ((kWidths & 4) != 0 && kHasWidth<4, kOccurring>) {
    if (block.index_bytes == 4) return choose(std::uint32_t{});
  }
  if constexpr ((kWidths & 8) != 0 && kHasWidth<8, kOccurring>) {
    if (block.index_bytes == 8) return choose(std::uint64_t{});
  }
  if constexpr ((kWidths & 2) != 0 && kHasWidth<2, kOccurring>) {
    if (block.index_bytes == 2) return choose(std::uint16_t{});
  }
  if constexpr ((kWidths & 1) != 0 && kHasWidth<1, kOccurring>) {
    if (block.index_bytes == 1) return choose(std::uint8_t{});
  }
  return nullptr;
}

// The widths that have packed loops. Narrow indices are common only in look-ups.
template <bool kScatter>
constexpr unsigned kUsualWidths = 4 | kPositionBytes | (kScatter ? 0 : 2 | 1);

// The loop for packed rows, or null if there is none.
template <class Copy, bool kScatter>
IndexedKernel choose_packed(const IndexedBlock& block) {
  constexpr std::ptrdiff_t kBytes = Copy::kBytes;
  constexpr unsigned kWidths = kUsualWidths<kScatter>;
  constexpr bool kIsElement = kBytes == 1 || kBytes == 2 || kBytes == 4 || kBytes == kPositionBytes;
  const bool is_across = block.columns.step[kTable] != 0;
  if constexpr (kIsElement && kHasGatherInstructions) {
    return with_position < kScatter
               ? 4
               : kWidths | 8 > (block, [&](auto position) {
                             return choose_lanes<kBytes, sizeof position, kScatter>(is_across);
                           });
  } else if constexpr (kIsElement) {
    if (is_across || block.scale[0] != kBytes) {
      return with_position<kWidths>(block, [](auto position) {
        return move_elements<Copy, decltype(position), kScatter, true>;
      });
    }
    return with_position<kWidths | 8>(block, [](auto position) {
      return move_elements<Copy, decltype(position), kScatter, false>;
    });
  } else {
    if (is_across) return nullptr;
    return with_position<kWidths>(
        block, [](auto position) { return move_slices<Copy, decltype(position), kScatter, 1>; });
  }
}

template <class Copy, bool kScatter>
IndexedKernel choose_for_copy(const IndexedBlock& block) {
  if constexpr (Copy::kBytes == 0) {
    if (block.columns.step[kValues] == block.item_bytes && !block.may_be_negative) {
      const IndexedKernel kernel = with_position<kUsualWidths<kScatter>>(block, [](auto position) {
        return move_long_slices<Copy, decltype(position), kScatter>;
      });
      if (kernel != nullptr) return kernel;
    }
  } else if (has_packed_rows(block)) {
    if (const IndexedKernel kernel = choose_packed<Copy, kScatter>(block)) return kernel;
  }
  if constexpr (kHasGatherInstructions &&
                (Copy::kBytes == 1 || Copy::kBytes == 2 || Copy::kBytes == 4)) {
    if (const IndexedKernel kernel = choose_wrapping_lanes<Copy::kBytes, kScatter>(block)) {
      return kernel;
    }
  }
  if (block.index_bytes >= kPositionBytes) return move_strided<Copy, std::ptrdiff_t, kScatter>;
  if constexpr (kWideRegisters) {
    if (block.index_bytes == 4) return move_strided<Copy, std::uint32_t, kScatter>;
  }
  return nullptr;
}

template <bool kScatter>
PLUCK_ALWAYS_INLINE IndexedKernel choose(const IndexedBlock& block) {
  if constexpr (kPreferSize) {
    return move_strided<AnyCopy, std::ptrdiff_t, kScatter>;
  } else {
    return with_item_copy(
        block, [&](auto copy) { return choose_for_copy<decltype(copy), kScatter>(block); });
  }
}

template <bool kScatter>
IndexedKernel choose_for_tuples(const IndexedBlock& block) {
  if constexpr (!kPreferSize) {
    if (has_packed_rows(block, block.tuple_length) && block.columns.step[kTable] == 0) {
      return with_item_copy(block, [&](auto copy) {
        using Copy = decltype(copy);
        if (block.tuple_length == 2) {
          return with_position<4 | 8>(block, [](auto position) {
            return move_slices<Copy, decltype(position), kScatter, 2>;
          });
        }
        return with_position<4 | kPositionBytes>(block, [](auto position) {
          return move_slices<Copy, decltype(position), kScatter, 3>;
        });
      });
    }
  }
  return nullptr;
}

}  // namespace

IndexedKernel choose_gather(const IndexedBlock& block) { return choose<false>(block); }

IndexedKernel choose_scatter(const IndexedBlock& block) { return choose<true>(block); }

IndexedKernel choose_tuple_gather(const IndexedBlock& block) {
  return block.tuple_length == 1 ? choose_gather(block) : choose_for_tuples<false>(block);
}

IndexedKernel choose_tuple_scatter(const IndexedBlock& block) {
  return block.tuple_length == 1 ? choose_scatter(block) : choose_for_tuples<true>(block);
}

}  // namespace pluck::detail
