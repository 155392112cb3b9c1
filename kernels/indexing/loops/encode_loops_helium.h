// SPDX-License-Identifier: Apache-2.0
// The loops of encode_loops.h on four indices at a time. Each moves its pointers on, and leaves in
// `count` what it has not done.
#pragma once

#include "kernels/indexing/loops/indexed_move_helium.h"

namespace pluck::detail {

template <class T>
PLUCK_ALWAYS_INLINE uint32x4_t next_four(const Byte*& from) {
  const uint32x4_t positions = load_positions<std::uint32_t>(reinterpret_cast<const T*>(from));
  // Otherwise GCC steps it by a separate instruction.
  keep_in_register(from += 4 * sizeof(T));
  return positions;
}

template <class Index, class Bits>
PLUCK_ALWAYS_INLINE void mark_rows_in_lanes(const Byte*& indices, std::size_t& count, Byte*& rows,
                                            std::size_t depth, Bits on) {
  const uint32x4_t starts = vmulq_n_u32(vidupq_n_u32(0, 1), depth);
  gather_barrier();
  for (std::size_t turns = count / 4; turns != 0; --turns, rows += 4 * depth * sizeof on) {
    scatter_lanes<true>(reinterpret_cast<Bits*>(rows), vaddq_u32(starts, next_four<Index>(indices)),
                        vdupq_n_u32(on));
  }
  gather_barrier();
  count %= 4;
}

// Each lane counts in its four bytes, for as long as the sum of the lanes cannot carry.
template <class Index, class Count>
PLUCK_ALWAYS_INLINE void count_few_bins_in_lanes(const Byte*& indices, std::size_t& count,
                                                 Byte* counts, std::size_t bins) {
  gather_barrier();
  while (bins <= 4 && count >= 4) {
    std::size_t turns = lesser<std::size_t>(count / 4, UINT8_MAX / 4);
    count -= 4 * turns;
    uint32x4_t sums = vdupq_n_u32(0);
    for (; turns != 0; --turns) {
      const uint32x4_t shifts = vshlq_n_u32(next_four<Index>(indices), 3);
      sums = vaddq_u32(sums, vshlq_u32(vdupq_n_u32(1), vreinterpretq_s32_u32(shifts)));
    }
    Byte* counter = counts;
    for (std::uint32_t bytes = vaddvq_u32(sums); bytes != 0;
         bytes >>= 8, counter += sizeof(Count)) {
      store(counter, static_cast<Count>(load<Count>(counter) + (bytes & UINT8_MAX)));
    }
  }
}

template <class In, class Out>
PLUCK_ALWAYS_INLINE void ravel_pairs_in_lanes(const Byte*& in, std::size_t& count, Byte*& out,
                                              std::uint32_t size) {
  for (std::size_t turns = count / 4; turns != 0;
       --turns, in += 8 * sizeof(In), out += 4 * sizeof(Out)) {
    const PairLanes pairs = load_pairs(reinterpret_cast<const In*>(in));
    store_lanes(reinterpret_cast<Out*>(out), vmlaq_n_u32(pairs.second, pairs.first, size));
  }
  count %= 4;
}

template <class In, class Out>
PLUCK_ALWAYS_INLINE void unravel_pairs_in_lanes(const Byte*& in, std::size_t& count, Byte*& out,
                                                std::uint32_t size, std::uint32_t reciprocal) {
  const uint32x4_t every_other = vidupq_n_u32(0, 2);
  gather_barrier();
  for (std::size_t turns = count / 4; turns != 0; --turns, out += 8 * sizeof(Out)) {
    const uint32x4_t positions = next_four<In>(in);
    const uint32x4_t rows = vmulhq_u32(positions, vdupq_n_u32(reciprocal));
    const uint32x4_t columns = vmlaq_n_u32(positions, rows, 0 - size);
    auto* const pairs = reinterpret_cast<Out*>(out);
    if constexpr (sizeof(Out) == 2) {
      vst1q(pairs, vmovntq_u32(vreinterpretq_u16_u32(rows), columns));
    } else {
      scatter_lanes<true>(pairs, every_other, rows);
      scatter_lanes<true>(pairs + 1, every_other, columns);
    }
  }
  gather_barrier();
  count %= 4;
}

}  // namespace pluck::detail
