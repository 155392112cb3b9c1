// SPDX-License-Identifier: Apache-2.0
#include "kernels/indexing/loops/indexed_move.h"

#include "kernels/indexing/loops/indexed_loops.h"
#include "kernels/indexing/loops/item_copies.h"
#include "kernels/indexing/loops/long_items.h"
#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM)
#include "kernels/indexing/loops/indexed_move_helium.h"
#endif

namespace pluck::detail {
namespace {

template <class Copy>
constexpr bool kIsElement =
    Copy::kBytes == 1 || Copy::kBytes == 2 || Copy::kBytes == 4 || Copy::kBytes == kPositionBytes;

// The action of `run_packed`.
template <class Copy, bool kScatter>
struct Move {
  static constexpr std::ptrdiff_t kBytes = Copy::kBytes;
  static constexpr int kGroup = kIsElement<Copy> ? 4 : 1;
  explicit Move(const IndexedBlock& block) : bytes(block.item_bytes) {}

  PLUCK_ALWAYS_INLINE void operator()(Byte*& values, Byte* place) const {
    const Byte* from = kScatter ? values : place;
    Copy::copy(kScatter ? place : values, from, bytes);
    if constexpr (kScatter) values = const_cast<Byte*>(from);
  }

  std::ptrdiff_t bytes;
};

// Any block of single positions.
template <class Copy, class Position, bool kScatter>
void move_strided(const IndexedBlock& block) {
  const Move<Copy, kScatter> move(block);
  const std::ptrdiff_t bytes = Copy::kBytes != 0 ? Copy::kBytes : block.item_bytes;
  for_each_item<Position>(
      block, [&](Byte* values, Byte* place) PLUCK_INLINE_LAMBDA { move(values, place); },
      [&](Byte* values) PLUCK_INLINE_LAMBDA {
        if constexpr (!kScatter) {
          const Byte* const end = values + bytes;
          do {
            *values++ = 0;
            // Or the compiler would use unaligned words.
            if constexpr (!kCopiesUnaligned) keep_in_register(values);
          } while (values != end);
        }
      });
}

template <class Copy, class Position, Picking kPicking, bool kScatter>
constexpr IndexedKernel packed_kernel() {
#if defined(PLUCK_USES_HELIUM)
  // A lane takes a cycle for each unit, so four words are quicker as one vector.
  if constexpr (Copy::kBytes != 0 && Copy::kBytes < 16 && kPicking != Picking::triples) {
    using Unit = typename Copy::Unit;
    return move_lanes<Unit, Copy::kBytes / sizeof(Unit), Position, kPicking, kScatter>;
  } else
#endif
    return run_packed<Move<Copy, kScatter>, Position, kPicking>;
}

// The loop for packed rows, or null if there is none.
template <class Copy, bool kScatter>
PLUCK_ALWAYS_INLINE IndexedKernel choose_packed(const IndexedBlock& block) {
  bool is_across = block.columns.step[kTable] != 0;
  if constexpr (kIsElement<Copy>) {
#if defined(PLUCK_USES_HELIUM)
    is_across = is_across || has_rows_of_two(block);
#endif
    return with_position(block, [&](auto position) {
      using Position = decltype(position);
      return is_across || block.scale != Copy::kBytes
                 ? packed_kernel<Copy, Position, Picking::across, kScatter>()
                 : packed_kernel<Copy, Position, Picking::elements, kScatter>();
    });
  } else {
    if (is_across) return nullptr;
    const auto slices = [](auto position) {
      return packed_kernel<Copy, decltype(position), Picking::slices, kScatter>();
    };
    if constexpr (Copy::kBytes != 0) return with_position(block, slices);
    // Items of varying size take long enough to test the width of each position, except the usual.
    if constexpr (std::is_same_v<Copy, ShortCopy> || std::is_same_v<Copy, RunCopy<std::uint32_t>>) {
      if (block.index_bytes == 4) return slices(std::uint32_t{});
    }
    if constexpr (Copy::kBytes == 0) return slices(AnyWidth());
  }
}

template <bool kScatter>
PLUCK_ALWAYS_INLINE IndexedKernel choose(const IndexedBlock& block) {
  if constexpr (kPreferSize) {
    const IndexedKernel kernel = with_position<1 | 2>(
        block, [](auto position) { return move_strided<ShortCopy, decltype(position), kScatter>; });
    using Widest = std::conditional_t<kWideRegisters, AnyWidth, std::ptrdiff_t>;
    return kernel != nullptr ? kernel : move_strided<ShortCopy, Widest, kScatter>;
  } else {
    if (PLUCK_LIKELY(has_packed_rows(block))) {
      if constexpr (kHasLongItemLoops) {
        if (has_long_items(block)) return long_item_move<Picking::slices, kScatter>(block);
      }
      const IndexedKernel kernel = with_item_copy(block, [&](auto copy) PLUCK_INLINE_LAMBDA {
        return choose_packed<decltype(copy), kScatter>(block);
      });
      if (kernel != nullptr) return kernel;
    }
    return with_item_copy(block, [&](auto copy) PLUCK_INLINE_LAMBDA -> IndexedKernel {
      using Copy = decltype(copy);
      if constexpr (kIsElement<Copy>) {
        return has_packed_rows(block, 1, IndexValidity::negative) &&
                       block.index_bytes == kPositionBytes
                   ? packed_kernel<Copy, UnsignedOf<kPositionBytes>, Picking::wrapping, kScatter>()
                   : move_strided<Copy, AnyWidth, kScatter>;
      } else {
        return block.item_bytes <= tuning::kLongestStridedItem
                   ? move_strided<ShortCopy, AnyWidth, kScatter>
                   : move_strided<LongCopy, AnyWidth, kScatter>;
      }
    });
  }
}

// Coordinates seldom come as bytes.
template <Picking kPicking, bool kScatter>
PLUCK_ALWAYS_INLINE IndexedKernel choose_for_tuples(const IndexedBlock& block) {
  if (!has_packed_rows(block, tuple_span(kPicking)) || block.columns.step[kTable] != 0)
    return nullptr;
  if constexpr (kHasLongItemLoops && kPicking != Picking::triples) {
    if (has_long_items(block)) return long_item_move<kPicking, kScatter>(block);
  }
  constexpr unsigned kWidths = kPicking == Picking::triples ? 4 | kPositionBytes : 2 | 4 | 8;
  const auto choose_for_copy = [&](auto copy) PLUCK_INLINE_LAMBDA {
    return with_position<kWidths>(block, [](auto position) {
      return packed_kernel<decltype(copy), decltype(position), kPicking, kScatter>();
    });
  };
  if constexpr (kPreferSize) {
    return choose_for_copy(ShortCopy());
  } else {
    return with_item_copy(block, choose_for_copy);
  }
}

}  // namespace

IndexedKernel choose_gather(const IndexedBlock& block) { return choose<false>(block); }

IndexedKernel choose_scatter(const IndexedBlock& block) { return choose<true>(block); }

template <bool kScatter>
IndexedKernel choose_tuple_move(const IndexedBlock& block) {
  if (block.tuple_length == 1) return kScatter ? choose_scatter(block) : choose_gather(block);
  return block.tuple_length == 2 ? choose_for_tuples<Picking::pairs, kScatter>(block)
                                 : choose_for_tuples<Picking::triples, kScatter>(block);
}

template <bool kScatter>
IndexedKernel choose_list_move(const IndexedBlock& block) {
  if (block.tuple_length == 1) return kScatter ? choose_scatter(block) : choose_gather(block);
  return choose_for_tuples<Picking::lists, kScatter>(block);
}

template IndexedKernel choose_tuple_move<false>(const IndexedBlock& block);
template IndexedKernel choose_tuple_move<true>(const IndexedBlock& block);
template IndexedKernel choose_list_move<false>(const IndexedBlock& block);
template IndexedKernel choose_list_move<true>(const IndexedBlock& block);

}  // namespace pluck::detail
