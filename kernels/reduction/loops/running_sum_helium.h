// SPDX-License-Identifier: Apache-2.0
// The running sums of short rows by Helium's gathers, a lane for each row.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail {

// The integers at these byte offsets, widened.
template <class Term>
PLUCK_ALWAYS_INLINE uint32x4_t gather_terms(const Byte* from, uint32x4_t at) {
  const auto* const terms = reinterpret_cast<const Term*>(from);
  if constexpr (sizeof(Term) == 4) {
    return vldrwq_gather_offset_u32(terms, at);
  } else if constexpr (std::is_same_v<Term, std::int16_t>) {
    return vreinterpretq_u32_s32(vldrhq_gather_offset_s32(terms, at));
  } else if constexpr (std::is_same_v<Term, std::int8_t>) {
    return vreinterpretq_u32_s32(vldrbq_gather_offset_s32(terms, at));
  } else {
    return vldrbq_gather_offset_u32(terms, at);
  }
}

// Writes the inclusive 32-bit sums of packed rows, four at a time. Moves the pointers on, and
// leaves in `rows` what it has not done.
template <class Term, std::size_t kLength>
PLUCK_ALWAYS_INLINE void sum_rows_in_lanes(const Byte*& from, Byte*& to, std::size_t& rows) {
  constexpr std::uint32_t kRowBytes = kLength * sizeof(Term);
  const uint32x4_t starts = vmulq_n_u32(vidupq_n_u32(0, 1), kRowBytes);
  gather_barrier();
  for (std::size_t turns = rows / 4; turns != 0; --turns) {
    baseline::Channels<std::uint32_t, kLength> sums;
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < kLength; ++i) {
      sums.of[i] =
          baseline::from_native<std::uint32_t>(gather_terms<Term>(from + i * sizeof(Term), starts));
      if (i > 0) sums.of[i] = sums.of[i] + sums.of[i - 1];
    }
    baseline::vstore_interleaved(to, sums);
    from += 4 * kRowBytes;
    to += 4 * kLength * sizeof(std::uint32_t);
  }
  rows %= 4;
}

}  // namespace pluck::detail
