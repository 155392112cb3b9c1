// SPDX-License-Identifier: Apache-2.0
// See gathers.h, which includes this.
#pragma once

#include "kernels/spatial/camera/loops/window_shuffles.h"

PLUCK_BEGIN_GATHERS

// The bytes that a shuffle's indices reach, since they must not be negative.
inline constexpr std::ptrdiff_t kShuffledBytes = 128;

// XORs into `to` what the windows in [kBegin, end) hold. A shuffle takes an index modulo 16, or
// gives 0 if it is negative. So each lane gets a byte from its own window and from all before it,
// which cancel if each window is XORed with the last.
template <Element kElement, std::ptrdiff_t kBegin, std::size_t kCount>
PLUCK_ALWAYS_INLINE void shuffle_windows(const Byte* const (&rows)[2], const ColumnGroup& group,
                                         std::ptrdiff_t end, const Gather (&from)[kCount],
                                         Halves (&to)[kCount]) {
  constexpr std::uint16_t kMoved = kElement == Element::byte ? kBegin : kBegin * 0x0101;
  const auto window = [&](int row, std::ptrdiff_t at) PLUCK_INLINE_LAMBDA {
    const void* const low = rows[row] + at + group.window_starts[0];
    const void* const high = rows[row] + at + group.window_starts[1];
    return from_native<std::uint16_t>(
        _mm256_loadu2_m128i(static_cast<const __m128i*>(high), static_cast<const __m128i*>(low)));
  };
  __m256i indices[kCount];
  Halves last[2] = {window(0, kBegin), window(1, kBegin)};
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kCount; ++i) {
    indices[i] = native(vcast<std::uint16_t>(byte_indices<kElement>(from[i])) ^ kMoved);
    to[i] = to[i] ^
            from_native<std::uint16_t>(_mm256_shuffle_epi8(native(last[from[i].row]), indices[i]));
  }
  for (std::ptrdiff_t at = kBegin + kWindowBytes; at < end; at += kWindowBytes) {
    const Halves now[2] = {window(0, at), window(1, at)};
    const Halves changes[2] = {now[0] ^ last[0], now[1] ^ last[1]};
    last[0] = now[0], last[1] = now[1];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kCount; ++i) {
      indices[i] = _mm256_subs_epi8(indices[i], _mm256_set1_epi8(kWindowBytes));
      to[i] = to[i] ^ from_native<std::uint16_t>(
                          _mm256_shuffle_epi8(native(changes[from[i].row]), indices[i]));
    }
  }
}

template <Element kElement, std::size_t kCount>
PLUCK_ALWAYS_INLINE void gather(const Byte* const (&rows)[2], const ColumnGroup& group, int windows,
                                const Gather (&from)[kCount], Halves (&to)[kCount]) {
  const std::ptrdiff_t bytes = std::ptrdiff_t{windows} * kWindowBytes;
#pragma GCC unroll 8
  for (Halves& each : to) each = splat<std::uint16_t>(0);
  shuffle_windows<kElement, 0>(rows, group, lesser(bytes, kShuffledBytes), from, to);
  if (PLUCK_UNLIKELY(bytes > kShuffledBytes)) {
    shuffle_windows<kElement, kShuffledBytes>(rows, group, bytes, from, to);
  }
}

PLUCK_ALWAYS_INLINE SignedHalves multiply_fraction(SignedHalves a, SignedHalves b) {
  return from_native<std::int16_t>(_mm256_mulhrs_epi16(native(a), native(b)));
}

PLUCK_ALWAYS_INLINE SignedHalves plus_fraction(SignedHalves sum, SignedHalves v, int n) {
  return sum + multiply_fraction(v, splat(static_cast<std::int16_t>(n)));
}

PLUCK_ALWAYS_INLINE Halves weigh_level(Halves v, Halves weights) {
  return from_native<std::uint16_t>(_mm256_mulhi_epu16(native(v), native(weights + weights)));
}

class SpacedStore {
 public:
  PLUCK_ALWAYS_INLINE SpacedStore(std::ptrdiff_t /*pixel_step*/, std::ptrdiff_t channel_step)
      : is_reversed_(channel_step < 0) {}

  PLUCK_ALWAYS_INLINE void operator()(Byte* red, const LevelLanes<3>& levels) const {
    const __m256i pairs =
        native(((is_reversed_ ? levels.of[2] : levels.of[0]) & 0xFF) | levels.of[1] << 8);
    const __m256i thirds = native(is_reversed_ ? levels.of[0] : levels.of[2]);
    // Each half of a vector gives 16 bytes, and then 8.
    const __m256i first = _mm256_or_si256(
        shuffled(pairs, _mm_setr_epi8(0, 1, -1, 2, 3, -1, 4, 5, -1, 6, 7, -1, 8, 9, -1, 10)),
        shuffled(thirds, _mm_setr_epi8(-1, -1, 0, -1, -1, 2, -1, -1, 4, -1, -1, 6, -1, -1, 8, -1)));
    const __m256i rest = _mm256_or_si256(
        shuffled(pairs, _mm_setr_epi8(11, -1, 12, 13, -1, 14, 15, -1, 0, 0, 0, 0, 0, 0, 0, 0)),
        shuffled(thirds, _mm_setr_epi8(-1, 10, -1, -1, 12, -1, -1, 14, 0, 0, 0, 0, 0, 0, 0, 0)));
    Byte* const to = is_reversed_ ? red - 2 : red;
    const auto at = [to](int offset) {
      return static_cast<__m128i*>(static_cast<void*>(to + offset));
    };
    _mm256_storeu2_m128i(at(24), at(0), first);
    _mm_storel_epi64(at(16), _mm256_castsi256_si128(rest));
    _mm_storel_epi64(at(40), _mm256_extracti128_si256(rest, 1));
  }

 private:
  PLUCK_ALWAYS_INLINE static __m256i shuffled(__m256i v, __m128i order) {
    return _mm256_shuffle_epi8(v, _mm256_broadcastsi128_si256(order));
  }

  bool is_reversed_;
};

PLUCK_END_GATHERS
