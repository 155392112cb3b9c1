// SPDX-License-Identifier: Apache-2.0
// The AVX2 and SSE2 forms of extreme_lanes.isa.h.

#if PLUCK_NOW_AVX2

struct Lanes : PortableLanes {
  static constexpr bool kCompares64Bits = true;

  template <class T>
  static T greatest(Vec<T> v) {
    if constexpr (sizeof(T) > 2) {
      return PortableLanes::greatest(v);
    } else {
      // One instruction finds the least of eight unsigned 16-bit lanes.
      constexpr T kTop = std::numeric_limits<T>::max();
      const __m256i gaps = native(v ^ splat(kTop));
      const __m128i low = _mm256_castsi256_si128(gaps);
      const __m128i high = _mm256_extracti128_si256(gaps, 1);
      __m128i least = sizeof(T) == 1 ? _mm_min_epu8(low, high) : _mm_min_epu16(low, high);
      if constexpr (sizeof(T) == 1) least = _mm_min_epu8(least, _mm_srli_epi16(least, 8));
      return static_cast<T>(_mm_cvtsi128_si32(_mm_minpos_epu16(least)) ^ kTop);
    }
  }

  template <class Unsigned>
  static void widen_four(std::ptrdiff_t* out, const Unsigned* from) {
    if constexpr (!kWideRegisters) {
      PortableLanes::widen_four(out, from);
    } else {
      __m128i four = _mm_setzero_si128();
      __builtin_memcpy(&four, from, 4 * sizeof *from);
      vstore(out, from_native<std::int64_t>(sizeof *from == 1   ? _mm256_cvtepu8_epi64(four)
                                            : sizeof *from == 2 ? _mm256_cvtepu16_epi64(four)
                                                                : _mm256_cvtepu32_epi64(four)));
    }
  }
};

#elif defined(PLUCK_USES_SSE2)

struct Lanes : PortableLanes {
  static constexpr bool kCompares64Bits = false;

  using PortableLanes::greatest;
  // SSE2 has a maximum only for unsigned bytes.
  static std::int8_t greatest(Vec<std::int8_t> v) {
    const auto lifted = vcast<std::uint8_t>(v) ^ splat<std::uint8_t>(0x80);
    return static_cast<std::int8_t>(reduce_max(lifted) ^ 0x80);
  }
};

#endif
