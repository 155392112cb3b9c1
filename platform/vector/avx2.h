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

}  // namespace pluck::detail::avx2
PLUCK_END_AVX2
