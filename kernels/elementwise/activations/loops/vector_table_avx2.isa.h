// SPDX-License-Identifier: Apache-2.0
// Look-ups in a table of bytes by AVX2's shuffles, which beat its gathers. See dense_lookup.isa.h.

template <class Entry>
inline constexpr bool kHasVectorTable = sizeof(Entry) == 1;

template <class Entry>
struct VectorTable {
  void open(const Byte* first) { rows = reinterpret_cast<const __m128i*>(first); }

  Vec<uint8_t> operator[](Vec<uint8_t> at) const {
    return from_native<uint8_t>(among<4>(rows, native(at & 15), native(at)));
  }

  // The low four bits of a position pick from each row of 16, and each higher bit picks one of two
  // halves. There are 2^kBits rows.
  template <int kBits>
  static __m256i among(const __m128i* first, __m256i column, __m256i at) {
    if constexpr (kBits == 0) {
      return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128(first)), column);
    } else {
      return _mm256_blendv_epi8(among<kBits - 1>(first, column, at),
                                among<kBits - 1>(first + (1 << kBits) / 2, column, at),
                                _mm256_slli_epi16(at, 4 - kBits));
    }
  }

  const __m128i* rows;
};
