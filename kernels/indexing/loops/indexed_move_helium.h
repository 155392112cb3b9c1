// SPDX-License-Identifier: Apache-2.0
// Packed rows of small items by Helium's gathers and scatters, a lane for each item.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/indexing/loops/indexed_block.h"
#include "platform/vector/vector.h"

namespace pluck::detail {

// The helpers below touch all lanes, or those of the one `mask`.
#define PLUCK_MASKED(whole, masked, ...)   \
  {                                        \
    if constexpr (sizeof...(mask) == 0) {  \
      return whole(__VA_ARGS__);           \
    } else {                               \
      return masked(__VA_ARGS__, mask...); \
    }                                      \
  }

// Contiguous elements, each in a lane that may be wider.
template <class Lane, class T, class... Mask>
PLUCK_ALWAYS_INLINE auto load_lanes(const T* from, Mask... mask) {
  if constexpr (sizeof(T) == sizeof(Lane)) PLUCK_MASKED(vld1q, vld1q_z, from)
  if constexpr (sizeof(T) == 1 && sizeof(Lane) == 2) PLUCK_MASKED(vldrbq_u16, vldrbq_z_u16, from)
  if constexpr (sizeof(T) == 1 && sizeof(Lane) == 4) PLUCK_MASKED(vldrbq_u32, vldrbq_z_u32, from)
  if constexpr (sizeof(T) == 2 && sizeof(Lane) == 4) PLUCK_MASKED(vldrhq_u32, vldrhq_z_u32, from)
}

template <class T, class Vector, class... Mask>
PLUCK_ALWAYS_INLINE void store_lanes(T* to, Vector lanes, Mask... mask) {
  if constexpr (sizeof(T) == 1) PLUCK_MASKED(vstrbq, vstrbq_p, to, lanes)
  if constexpr (sizeof(T) == 2) PLUCK_MASKED(vstrhq, vstrhq_p, to, lanes)
  if constexpr (sizeof(T) == 4) PLUCK_MASKED(vstrwq, vstrwq_p, to, lanes)
}

// The offsets `at` count elements if `kScaled`, and otherwise bytes.
template <bool kScaled, class T, class Vector, class... Mask>
PLUCK_ALWAYS_INLINE Vector gather_lanes(const T* from, Vector at, Mask... mask) {
  if constexpr (sizeof(T) == 1) PLUCK_MASKED(vldrbq_gather_offset, vldrbq_gather_offset_z, from, at)
  if constexpr (sizeof(T) == 2 && !kScaled)
    PLUCK_MASKED(vldrhq_gather_offset, vldrhq_gather_offset_z, from, at)
  if constexpr (sizeof(T) == 2 && kScaled)
    PLUCK_MASKED(vldrhq_gather_shifted_offset, vldrhq_gather_shifted_offset_z, from, at)
  if constexpr (sizeof(T) == 4 && !kScaled)
    PLUCK_MASKED(vldrwq_gather_offset, vldrwq_gather_offset_z, from, at)
  if constexpr (sizeof(T) == 4 && kScaled)
    PLUCK_MASKED(vldrwq_gather_shifted_offset, vldrwq_gather_shifted_offset_z, from, at)
}

// Lanes are stored in order, so the last of equal offsets wins.
template <bool kScaled, class T, class Vector, class... Mask>
PLUCK_ALWAYS_INLINE void scatter_lanes(T* to, Vector at, Vector v, Mask... mask) {
  if constexpr (sizeof(T) == 1)
    PLUCK_MASKED(vstrbq_scatter_offset, vstrbq_scatter_offset_p, to, at, v)
  if constexpr (sizeof(T) == 2 && !kScaled)
    PLUCK_MASKED(vstrhq_scatter_offset, vstrhq_scatter_offset_p, to, at, v)
  if constexpr (sizeof(T) == 2 && kScaled)
    PLUCK_MASKED(vstrhq_scatter_shifted_offset, vstrhq_scatter_shifted_offset_p, to, at, v)
  if constexpr (sizeof(T) == 4 && !kScaled)
    PLUCK_MASKED(vstrwq_scatter_offset, vstrwq_scatter_offset_p, to, at, v)
  if constexpr (sizeof(T) == 4 && kScaled)
    PLUCK_MASKED(vstrwq_scatter_shifted_offset, vstrwq_scatter_shifted_offset_p, to, at, v)
}

#undef PLUCK_MASKED

// Every `kSpan`th position. One of 64 bits is read by its low word.
template <class Lane, int kSpan = 1, class T, class... Mask>
PLUCK_ALWAYS_INLINE auto load_positions(const T* from, Mask... mask) {
  if constexpr (kSpan == 1 && sizeof(T) <= 4) {
    return load_lanes<Lane>(from, mask...);
  } else {
    using Low = UnsignedOf<lesser<std::size_t>(sizeof(T), 4)>;
    return gather_lanes<false>(reinterpret_cast<const Low*>(from),
                               vmulq_n_u32(vidupq_n_u32(0, 1), kSpan * sizeof(T)), mask...);
  }
}

// Four pairs of positions.
struct PairLanes {
  uint32x4_t first;
  uint32x4_t second;
};

template <class T, class... Mask>
PLUCK_ALWAYS_INLINE PairLanes load_pairs(const T* from, Mask... mask) {
  using namespace baseline;
  if constexpr (sizeof...(mask) == 0 && sizeof(T) == 2) {
    const uint16x8_t pairs = native(vload<T>(from));
    return {vmovlbq_u16(pairs), vmovltq_u16(pairs)};
  } else if constexpr (sizeof...(mask) == 0 && sizeof(T) == 4) {
    const auto pairs = vload_interleaved<T, 2>(from);
    return {native(pairs.of[0]), native(pairs.of[1])};
  } else {
    return {load_positions<std::uint32_t, 2>(from, mask...),
            load_positions<std::uint32_t, 2>(from + 1, mask...)};
  }
}

// Whether packed rows have two items each and follow one another, so that two fill a vector.
inline bool has_rows_of_two(const IndexedBlock& block) {
  return block.columns.size == 2 && block.columns.step[kTable] == 0 &&
         block.rows.step[kValues] == 2 * block.item_bytes &&
         block.rows.step[kIndex] == 2 * block.index_bytes;
}

// Moves items of `kUnits` units. Byte offsets wrap around the address space, so negative steps need
// no care. Look-ups need no arithmetic, so their lanes are as narrow as they can be.
template <class Unit, int kUnits, class Position, Picking kPicking, bool kScatter>
void move_lanes(const IndexedBlock& block) {
  constexpr bool kScaled = kPicking == Picking::elements;
  constexpr int kLength = tuple_span(kPicking);
  constexpr bool kIsAcross = kPicking == Picking::across || kPicking == Picking::wrapping;
  using Lane =
      UnsignedOf<kScaled && sizeof(Position) < 4 ? greater(sizeof(Unit), sizeof(Position)) : 4>;
  constexpr std::size_t kLanes = 16 / sizeof(Lane);
  PLUCK_ASSERT(has_packed_rows(block, kLength, block.validity));
  const auto scale = static_cast<std::uint32_t>(block.scale);
  constexpr std::uint32_t kItemBytes = kUnits * sizeof(Unit);
  [[maybe_unused]] const auto extra =
      static_cast<std::uint32_t>(kPicking == Picking::lists      ? block.component_step
                                 : kPicking == Picking::wrapping ? block.coding->limit
                                                                 : 0);
  const uint32x4_t lane_numbers = vidupq_n_u32(0, 1);
  auto columns = static_cast<std::size_t>(block.columns.size);
  Loop rows = block.rows;

  // Where each lane's table starts, and how far that moves in one turn.
  auto turn_step = static_cast<std::uint32_t>(block.columns.step[kTable]);
  uint32x4_t first_spread = vmulq_n_u32(lane_numbers, turn_step);
  if (kIsAcross && has_rows_of_two(block)) {
    const auto row_step = static_cast<std::uint32_t>(rows.step[kTable]);
    first_spread = vmulq_n_u32(vshrq_n_u32(lane_numbers, 1), row_step);
    turn_step = 2 * row_step;
    columns *= static_cast<std::size_t>(rows.size);
    rows.size = 1;
  } else {
    turn_step *= 4;
  }

  const mve_pred16_t tail =
      baseline::first_lanes<Lane>(static_cast<std::ptrdiff_t>(columns % kLanes)).raw;
  // From the end of a row's whole vectors to the start of the next row.
  const auto whole = static_cast<std::ptrdiff_t>(columns - columns % kLanes);
  const std::ptrdiff_t values_gap = rows.step[kValues] - whole * std::ptrdiff_t{kItemBytes};
  const std::ptrdiff_t index_gap =
      rows.step[kIndex] - whole * kLength * std::ptrdiff_t{sizeof(Position)};
  auto* values = reinterpret_cast<Unit*>(block.values);
  auto* table = reinterpret_cast<Unit*>(block.table);
  const auto* index = reinterpret_cast<const Position*>(block.index);
  [[maybe_unused]] const auto in_bytes = [](uint32x4_t items) PLUCK_INLINE_LAMBDA {
    return kItemBytes == 1 ? items : vmulq_n_u32(items, kItemBytes);
  };
  gather_barrier();
  for (;;) {
    [[maybe_unused]] const auto* other_list = pointer_to<Position>(address_of(index) + extra);
    uint32x4_t spread = first_spread;
    const auto offsets = [&](auto... mask) PLUCK_INLINE_LAMBDA {
      if constexpr (kPicking == Picking::pairs) {
        const PairLanes pairs = load_pairs(index, mask...);
        return vmlaq_n_u32(in_bytes(pairs.second), pairs.first, scale);
      } else {
        auto first = load_positions<Lane>(index, mask...);
        // Of a position and itself plus the size, the lesser as unsigned is the one in range.
        if constexpr (kPicking == Picking::wrapping)
          first = vminq_u32(first, vaddq_n_u32(first, extra));
        if constexpr (kScaled) return first;
        if constexpr (kPicking == Picking::slices) return vmulq_n_u32(first, scale);
        if constexpr (kIsAcross) return vmlaq_n_u32(spread, first, scale);
        if constexpr (kPicking == Picking::lists) {
          const uint32x4_t second = load_positions<Lane>(other_list, mask...);
          return vmlaq_n_u32(in_bytes(second), first, scale);
        }
      }
    };
    const auto move = [&](auto... mask) PLUCK_INLINE_LAMBDA {
      const auto at = offsets(mask...);
      if constexpr (kUnits > 1) {
        const uint32x4_t in_order = vmulq_n_u32(lane_numbers, kItemBytes);
        PLUCK_UNROLL(3)
        for (int i = 0; i < kUnits; ++i) {
          const uint32x4_t units = gather_lanes<false>((kScatter ? values : table) + i,
                                                       kScatter ? in_order : at, mask...);
          scatter_lanes<false>((kScatter ? table : values) + i, kScatter ? at : in_order, units,
                               mask...);
        }
      } else if constexpr (kScatter) {
        scatter_lanes<kScaled>(table, at, load_lanes<Lane>(values, mask...), mask...);
      } else {
        store_lanes(values, gather_lanes<kScaled>(table, at, mask...), mask...);
      }
    };
    for (std::size_t left = columns / kLanes; left != 0; --left) {
      move();
      // Otherwise GCC keeps a second copy of each, and works out the turns anew for each row.
      keep_in_register(values += kLanes * kUnits);
      keep_in_register(index += kLanes * kLength);
      if constexpr (kPicking == Picking::lists) keep_in_register(other_list += kLanes);
      if constexpr (kIsAcross) spread = vaddq_n_u32(spread, turn_step);
    }
    if (columns % kLanes != 0) move(tail);
    if (--rows.size == 0) break;
    values = pointer_to<Unit>(address_of(values) + static_cast<std::uintptr_t>(values_gap));
    table = pointer_to<Unit>(address_of(table) + static_cast<std::uintptr_t>(rows.step[kTable]));
    index = pointer_to<Position>(address_of(index) + static_cast<std::uintptr_t>(index_gap));
  }
  gather_barrier();
}

}  // namespace pluck::detail
