// SPDX-License-Identifier: Apache-2.0
// SSE2's part of hit_bits.isa.h.

inline constexpr bool kHasPopcount = false;

template <class Test, class T = typename Test::Bits>
PLUCK_ALWAYS_INLINE BlockBits block_bits(const Test& test, const Byte* at) {
  BlockBits missed = 0;
  PLUCK_UNROLL(4)
  for (int shift = 0; shift < 64; shift += 16, at += 16 * sizeof(T)) {
    __m128i bytes = native(misses(test, at, 0));
    if constexpr (sizeof(T) == 2) bytes = _mm_packs_epi16(bytes, native(misses(test, at, 1)));
    if constexpr (sizeof(T) == 4) {
      bytes = _mm_packs_epi16(
          _mm_packs_epi32(bytes, native(misses(test, at, 1))),
          _mm_packs_epi32(native(misses(test, at, 2)), native(misses(test, at, 3))));
    }
    missed |= BlockBits{static_cast<std::uint32_t>(_mm_movemask_epi8(bytes))} << shift;
  }
  return ~missed;
}
