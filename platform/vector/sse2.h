// The vector layer for SSE2. See vector.h.
#pragma once

#include <emmintrin.h>

namespace pluck::detail::baseline {

inline constexpr std::ptrdiff_t kVectorBytes = 16;
inline constexpr unsigned kMaskBitsPerByte = 1;
using MaskBits = std::uint32_t;

// clang-format off
#include "platform/vector/lanes.isa.h"
#include "platform/vector/lane_masks.isa.h"
// clang-format on

// To and from the type of the intrinsics.
template <class VecOrMask>
PLUCK_ALWAYS_INLINE __m128i native(VecOrMask v) {
  return reinterpret_cast<__m128i>(v.raw);
}
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> from_native(__m128i v) {
  return {reinterpret_cast<typename Vec<T>::Raw>(v)};
}

template <class T>
PLUCK_ALWAYS_INLINE MaskBits mask_bits(Mask<T> mask) {
  return static_cast<MaskBits>(_mm_movemask_epi8(native(mask)));
}

template <class T>
PLUCK_ALWAYS_INLINE bool any(Mask<T> mask) {
  return mask_bits(mask) != 0;
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vabs(Vec<T> v) {
  const Vec<T> negative = from_native<T>(native(vgreater(splat<T>(0), v)));
  return (v ^ negative) - negative;
}

template <class T>
PLUCK_ALWAYS_INLINE T reduce_max(Vec<T> v) {
  v = vmax(v, from_native<T>(_mm_srli_si128(native(v), 8)));
  v = vmax(v, from_native<T>(_mm_srli_si128(native(v), 4)));
  if constexpr (sizeof(T) <= 2) v = vmax(v, from_native<T>(_mm_srli_si128(native(v), 2)));
  if constexpr (sizeof(T) == 1) v = vmax(v, from_native<T>(_mm_srli_si128(native(v), 1)));
  return v.raw[0];
}

}  // namespace pluck::detail::baseline
