// Packed rows of single elements by Helium's gathers and scatters, four items at a time.
#pragma once

#include "kernels/indexing/loops/indexed_block.h"
#include "platform/vector/vector.h"

namespace pluck::detail {

#if defined(PLUCK_USES_HELIUM)

inline constexpr bool kHasGatherInstructions = true;

// Moves the `lanes` of four items of `kBytes` bytes. A scatter stores its lanes in order, so the
// last of equal positions wins.
template <std::ptrdiff_t kBytes, bool kScatter, class... Lanes>
PLUCK_ALWAYS_INLINE void move_four(Byte* values_bytes, Byte* table_bytes, uint32x4_t offsets,
                                   Lanes... lanes) {
#define PLUCK_MOVE_FOUR(T, size)                                                                   \
  T* const values = reinterpret_cast<T*>(values_bytes);                                            \
  T* const table = reinterpret_cast<T*>(table_bytes);                                              \
  if constexpr (sizeof...(lanes) == 0 && kScatter) {                                               \
    vstr##size##q_scatter_offset_u32(table, offsets, vldr##size##q_u32(values));                   \
  } else if constexpr (sizeof...(lanes) == 0) {                                                    \
    vstr##size##q_u32(values, vldr##size##q_gather_offset_u32(table, offsets));                    \
  } else {                                                                                         \
    const mve_pred16_t mask = (lanes, ...);                                                        \
    if constexpr (kScatter) {                                                                      \
      vstr##size##q_scatter_offset_p_u32(table, offsets, vldr##size##q_z_u32(values, mask), mask); \
    } else {                                                                                       \
      vstr##size##q_p_u32(values, vldr##size##q_gather_offset_z_u32(table, offsets, mask), mask);  \
    }                                                                                              \
  }
  if constexpr (kBytes == 1) {
    PLUCK_MOVE_FOUR(std::uint8_t, b)
  } else if constexpr (kBytes == 2) {
    PLUCK_MOVE_FOUR(std::uint16_t, h)
  } else {
    PLUCK_MOVE_FOUR(std::uint32_t, w)
  }
#undef PLUCK_MOVE_FOUR
}

// The `lanes` of four positions of `kIndexBytes` bytes.
template <std::size_t kIndexBytes, class... Lanes>
PLUCK_ALWAYS_INLINE uint32x4_t load_positions(const Byte* index, Lanes... lanes) {
  const auto* const halves = reinterpret_cast<const std::uint16_t*>(index);
  const auto* const words = reinterpret_cast<const std::uint32_t*>(index);
  if constexpr (sizeof...(lanes) == 0) {
    if constexpr (kIndexBytes == 1) return vldrbq_u32(index);
    if constexpr (kIndexBytes == 2) return vldrhq_u32(halves);
    if constexpr (kIndexBytes == 4) return vldrwq_u32(words);
    return vldrwq_gather_offset_u32(words, vidupq_n_u32(0, 8));
  } else {
    const mve_pred16_t mask = (lanes, ...);
    if constexpr (kIndexBytes == 1) return vldrbq_z_u32(index, mask);
    if constexpr (kIndexBytes == 2) return vldrhq_z_u32(halves, mask);
    if constexpr (kIndexBytes == 4) return vldrwq_z_u32(words, mask);
    return vldrwq_gather_offset_z_u32(words, vidupq_n_u32(0, 8), mask);
  }
}

// With `kAcross`, the table also moves from column to column. Offsets wrap around the
// address space, so negative steps need no care.
template <std::ptrdiff_t kBytes, std::size_t kIndexBytes, bool kScatter, bool kAcross,
          bool kWraps = false>
void move_lanes(const IndexedBlock& block) {
  PLUCK_ASSERT(block.columns.step[kValues] == kBytes && block.columns.step[kIndex] == kIndexBytes);
  const auto scale = static_cast<std::uint32_t>(block.scale[0]);
  const auto wrap = static_cast<std::uint32_t>(block.wrap);
  const auto step = static_cast<std::uint32_t>(kAcross ? block.columns.step[kTable] : 0);
  const uint32x4_t first_spread = vmulq_n_u32(vidupq_n_u32(0, 1), step);
  const auto groups = static_cast<std::size_t>(block.columns.size) / 4;
  const auto tail = static_cast<std::uint32_t>(block.columns.size) % 4;
  gather_barrier();
  for_each_row(block, [&](Byte* values, Byte* table, const Byte* index) {
    uint32x4_t spread = first_spread;
    const auto move = [&](auto... lanes) PLUCK_INLINE_LAMBDA {
      uint32x4_t positions = load_positions<kIndexBytes>(index, lanes...);
      // Of a position and itself plus the size, the lesser as unsigned is the one in range.
      if constexpr (kWraps) positions = vminq_u32(positions, vaddq_n_u32(positions, wrap));
      uint32x4_t offsets = vmulq_n_u32(positions, scale);
      if constexpr (kAcross) offsets = vaddq_u32(offsets, spread);
      move_four<kBytes, kScatter>(values, table, offsets, lanes...);
    };
    for (std::size_t left = groups; left != 0; --left) {
      move();
      values += 4 * kBytes;
      index += 4 * kIndexBytes;
      if constexpr (kAcross) spread = vaddq_n_u32(spread, 4 * step);
    }
    if (tail != 0) move(vctp32q(tail));
  });
  gather_barrier();
}

// For packed rows. Only the commonest positions earn the flash of a second loop.
template <std::ptrdiff_t kBytes, std::size_t kIndexBytes, bool kScatter>
IndexedKernel choose_lanes(bool is_across) {
  if constexpr (kIndexBytes == 4) {
    if (!is_across) return move_lanes<kBytes, kIndexBytes, kScatter, false>;
  }
  return move_lanes<kBytes, kIndexBytes, kScatter, true>;
}

// For rows that would be packed if no position counted from the end. Null for any others.
template <std::ptrdiff_t kBytes, bool kScatter>
IndexedKernel choose_wrapping_lanes(const IndexedBlock& block) {
  const bool suits = block.wrap != 0 && block.index_bytes == 4 && block.columns.step[kIndex] == 4 &&
                     block.columns.step[kValues] == kBytes;
  return suits ? move_lanes<kBytes, 4, kScatter, true, true> : nullptr;
}

#else

inline constexpr bool kHasGatherInstructions = false;

template <std::ptrdiff_t kBytes, std::size_t kIndexBytes, bool kScatter>
IndexedKernel choose_lanes(bool is_across);
template <std::ptrdiff_t kBytes, bool kScatter>
IndexedKernel choose_wrapping_lanes(const IndexedBlock& block);

#endif

}  // namespace pluck::detail
