// SPDX-License-Identifier: Apache-2.0
// The part of transpose_vectors.isa.h for SSE2 and AVX2, whose shuffles differ only in name.

#if PLUCK_NOW_AVX2

#define PLUCK_X86(name, a, b) from_native<std::uint8_t>(_mm256_##name(native(a), native(b)))

inline Bytes load_parts(const Byte* from, std::ptrdiff_t apart) {
  const __m128i low = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
  const __m128i high = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + apart));
  return from_native<std::uint8_t>(_mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1));
}

inline void store_parts(Byte* to, std::ptrdiff_t apart, Bytes v) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm256_castsi256_si128(native(v)));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to + apart), _mm256_extracti128_si256(native(v), 1));
}

#else  // SSE2

#define PLUCK_X86(name, a, b) from_native<std::uint8_t>(_mm_##name(native(a), native(b)))

inline Bytes load_parts(const Byte* from, std::ptrdiff_t /*apart*/) { return vload<Byte>(from); }
inline void store_parts(Byte* to, std::ptrdiff_t /*apart*/, Bytes v) { vstore(to, v); }

#endif

template <class T>
PLUCK_ALWAYS_INLINE void zip(Bytes a, Bytes b, Bytes& first, Bytes& second) {
  if constexpr (sizeof(T) == 1) {
    first = PLUCK_X86(unpacklo_epi8, a, b), second = PLUCK_X86(unpackhi_epi8, a, b);
  } else if constexpr (sizeof(T) == 2) {
    first = PLUCK_X86(unpacklo_epi16, a, b), second = PLUCK_X86(unpackhi_epi16, a, b);
  } else if constexpr (sizeof(T) == 4) {
    first = PLUCK_X86(unpacklo_epi32, a, b), second = PLUCK_X86(unpackhi_epi32, a, b);
  } else {
    first = PLUCK_X86(unpacklo_epi64, a, b), second = PLUCK_X86(unpackhi_epi64, a, b);
  }
}

#undef PLUCK_X86
