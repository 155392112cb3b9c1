// The vector layer for AVX2. See vector.h.
#pragma once

#include <immintrin.h>

PLUCK_BEGIN_AVX2
namespace pluck::detail::avx2 {

inline constexpr std::ptrdiff_t kVectorBytes = 32;
inline constexpr unsigned kMaskBitsPerByte = 1;
using MaskBits = std::uint32_t;

// clang-format off
#include "platform/vector/lanes.isa.h"
#include "platform/vector/lane_masks.isa.h"
// clang-format on

// To and from the type of the intrinsics.
template <class VecOrMask>
PLUCK_ALWAYS_INLINE __m256i native(VecOrMask v) {
  return reinterpret_cast<__m256i>(v.raw);
}
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> from_native(__m256i v) {
  return {reinterpret_cast<typename Vec<T>::Raw>(v)};
}

template <class T>
PLUCK_ALWAYS_INLINE MaskBits mask_bits(Mask<T> mask) {
  return static_cast<MaskBits>(_mm256_movemask_epi8(native(mask)));
}

template <class T>
PLUCK_ALWAYS_INLINE bool any(Mask<T> mask) {
  return mask_bits(mask) != 0;
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vabs(Vec<T> v) {
  if constexpr (sizeof(T) == 1) return from_native<T>(_mm256_abs_epi8(native(v)));
  if constexpr (sizeof(T) == 2) return from_native<T>(_mm256_abs_epi16(native(v)));
  return from_native<T>(_mm256_abs_epi32(native(v)));
}

template <class T>
PLUCK_ALWAYS_INLINE T reduce_max(Vec<T> v) {
  v = vmax(v, from_native<T>(_mm256_permute2x128_si256(native(v), native(v), 1)));
  v = vmax(v, from_native<T>(_mm256_srli_si256(native(v), 8)));
  v = vmax(v, from_native<T>(_mm256_srli_si256(native(v), 4)));
  if constexpr (sizeof(T) <= 2) v = vmax(v, from_native<T>(_mm256_srli_si256(native(v), 2)));
  if constexpr (sizeof(T) == 1) v = vmax(v, from_native<T>(_mm256_srli_si256(native(v), 1)));
  return v.raw[0];
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> multiply_high_wrapping(Vec<std::int32_t> a,
                                                             Vec<std::int32_t> b) {
  const auto x = vcast<std::uint64_t>(a);
  const auto y = vcast<std::uint64_t>(b);
  const auto even = from_native<std::uint64_t>(_mm256_mul_epi32(native(x), native(y)));
  const auto odd = from_native<std::uint64_t>(_mm256_mul_epi32(native(x >> 32), native(y >> 32)));
  const __m256i low = native((even + (1U << 30)) >> 31);
  const __m256i high = native((odd + (1U << 30)) << 1);
  return from_native<std::int32_t>(_mm256_blend_epi32(low, high, 0xAA));
}

template <class T, class From>
PLUCK_ALWAYS_INLINE Vec<T> vload_widened(const void* from) {
  constexpr bool kSigned = std::is_signed_v<From>;
  const auto* const packed = static_cast<const __m128i*>(from);
  const __m128i v =
      sizeof(T) == 4 * sizeof(From) ? _mm_loadl_epi64(packed) : _mm_loadu_si128(packed);
  if constexpr (sizeof(T) == 2) {
    return from_native<T>(kSigned ? _mm256_cvtepi8_epi16(v) : _mm256_cvtepu8_epi16(v));
  } else if constexpr (sizeof(From) == 1) {
    return from_native<T>(kSigned ? _mm256_cvtepi8_epi32(v) : _mm256_cvtepu8_epi32(v));
  } else {
    return from_native<T>(kSigned ? _mm256_cvtepi16_epi32(v) : _mm256_cvtepu16_epi32(v));
  }
}

template <class To, class T>
PLUCK_ALWAYS_INLINE void vstore_saturated(void* to, Vec<T> v) {
  __m128i low = _mm256_castsi256_si128(native(v));
  __m128i high = _mm256_extracti128_si256(native(v), 1);
  if constexpr (sizeof(T) == 4) {
    low = high = std::is_same_v<To, std::uint16_t> ? _mm_packus_epi32(low, high)
                                                   : _mm_packs_epi32(low, high);
  }
  if constexpr (std::is_same_v<To, std::int8_t>) low = _mm_packs_epi16(low, high);
  if constexpr (std::is_same_v<To, std::uint8_t>) low = _mm_packus_epi16(low, high);
  __builtin_memcpy(to, &low, kLanes<T> * sizeof(To));
}

// These two give INT32_MIN for a NaN, and for whatever does not fit.
PLUCK_ALWAYS_INLINE Vec<std::int32_t> truncate_or_least(Vec<float> v) {
  return from_native<std::int32_t>(_mm256_cvttps_epi32(v.raw));
}
PLUCK_ALWAYS_INLINE Vec<std::int32_t> round_or_least(Vec<float> v) {
  return from_native<std::int32_t>(_mm256_cvtps_epi32(v.raw));
}

PLUCK_ALWAYS_INLINE Vec<float> vdivide(Vec<float> a, Vec<float> b) {
  __asm__("vdivps {%1, %0, %0|%0, %0, %1}" : "+x"(a.raw) : "x"(b.raw));
  return a;
}

#include "platform/vector/lanes_x86.isa.h"

}  // namespace pluck::detail::avx2
PLUCK_END_AVX2
