// SPDX-License-Identifier: Apache-2.0
// AVX2's part of hit_bits.isa.h.

inline constexpr bool kHasPopcount = kWideRegisters;

// Packing works within each half of a register, so the pieces must be put back in order.
template <class Test, class T = typename Test::Bits>
PLUCK_ALWAYS_INLINE BlockBits block_bits(const Test& test, const Byte* at) {
  BlockBits missed = 0;
  PLUCK_UNROLL(2)
  for (int shift = 0; shift < 64; shift += 32, at += 32 * sizeof(T)) {
    __m256i bytes = native(misses(test, at, 0));
    if constexpr (sizeof(T) == 2) {
      bytes = _mm256_packs_epi16(bytes, native(misses(test, at, 1)));
      bytes = _mm256_permute4x64_epi64(bytes, 0xD8);
    }
    if constexpr (sizeof(T) == 4) {
      bytes = _mm256_packs_epi16(
          _mm256_packs_epi32(bytes, native(misses(test, at, 1))),
          _mm256_packs_epi32(native(misses(test, at, 2)), native(misses(test, at, 3))));
      bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    }
    missed |= BlockBits{static_cast<std::uint32_t>(_mm256_movemask_epi8(bytes))} << shift;
  }
  return ~missed;
}
