// SPDX-License-Identifier: Apache-2.0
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

PLUCK_ALWAYS_INLINE Vec<std::int32_t> multiply_high_wrapping(Vec<std::int32_t> a,
                                                             Vec<std::int32_t> b) {
  const auto rounded_products = [](Vec<std::uint64_t> x, Vec<std::uint64_t> y) PLUCK_INLINE_LAMBDA {
    return from_native<std::uint64_t>(_mm_mul_epu32(native(x), native(y))) + (1U << 30);
  };
  const auto x = vcast<std::uint64_t>(a);
  const auto y = vcast<std::uint64_t>(b);
  const auto even = rounded_products(x, y) << 1 >> 32;
  const auto odd = rounded_products(x >> 32, y >> 32) >> 31 << 32;
  // SSE2 multiplies only unsigned lanes, to which a negative factor adds 2^32.
  return vcast<std::int32_t>(even | odd) - ((((a >> 31) & b) + ((b >> 31) & a)) << 1);
}

template <class T, class From>
PLUCK_ALWAYS_INLINE Vec<T> vload_widened(const void* from) {
  long long packed = 0;
  __builtin_memcpy(&packed, from, kLanes<T> * sizeof(From));
  __m128i v = _mm_set_epi64x(0, packed);
  if constexpr (sizeof(From) == 1) v = _mm_unpacklo_epi8(v, v);
  if constexpr (sizeof(T) == 4) v = _mm_unpacklo_epi16(v, v);
  return vcast<T>(from_native<IntegerLike<From, sizeof(T)>>(v) >> 8 * (sizeof(T) - sizeof(From)));
}

template <class To, class T>
PLUCK_ALWAYS_INLINE void vstore_saturated(void* to, Vec<T> v) {
  __m128i packed = native(v);
  if constexpr (std::is_same_v<To, std::uint16_t>) {
    // SSE2 packs 32-bit lanes only into signed ones.
    packed = native(vmax(v, splat<T>(0)) - 0x8000);
    packed = _mm_xor_si128(_mm_packs_epi32(packed, packed), _mm_set1_epi16(INT16_MIN));
  } else if constexpr (sizeof(T) == 4) {
    packed = _mm_packs_epi32(packed, packed);
  }
  if constexpr (std::is_same_v<To, std::int8_t>) packed = _mm_packs_epi16(packed, packed);
  if constexpr (std::is_same_v<To, std::uint8_t>) packed = _mm_packus_epi16(packed, packed);
  __builtin_memcpy(to, &packed, kLanes<T> * sizeof(To));
}

template <class To>
PLUCK_ALWAYS_INLINE void vstore_saturated(void* to, Vec<std::int32_t> a, Vec<std::int32_t> b,
                                          Vec<std::int32_t> c, Vec<std::int32_t> d) {
  const __m128i low = _mm_packs_epi32(native(a), native(b));
  const __m128i high = _mm_packs_epi32(native(c), native(d));
  vstore(to, from_native<To>(std::is_signed_v<To> ? _mm_packs_epi16(low, high)
                                                  : _mm_packus_epi16(low, high)));
}

// These two give INT32_MIN for a NaN, and for whatever does not fit.
PLUCK_ALWAYS_INLINE Vec<std::int32_t> truncate_or_least(Vec<float> v) {
  return from_native<std::int32_t>(_mm_cvttps_epi32(v.raw));
}
PLUCK_ALWAYS_INLINE Vec<std::int32_t> round_or_least(Vec<float> v) {
  return from_native<std::int32_t>(_mm_cvtps_epi32(v.raw));
}

PLUCK_ALWAYS_INLINE Vec<float> vdivide(Vec<float> a, Vec<float> b) {
  __asm__("divps {%1, %0|%0, %1}" : "+x"(a.raw) : "x"(b.raw));
  return a;
}

// Interleaves the lanes of the vectors, within each 16-byte part, and leaves them there in order.
template <class T>
PLUCK_ALWAYS_INLINE void zip_parts(Vec<T>& a, Vec<T>& b) {
  const __m128i x = native(a), y = native(b);
  if constexpr (sizeof(T) == 1) a = from_native<T>(_mm_unpacklo_epi8(x, y));
  if constexpr (sizeof(T) == 1) b = from_native<T>(_mm_unpackhi_epi8(x, y));
  if constexpr (sizeof(T) == 2) a = from_native<T>(_mm_unpacklo_epi16(x, y));
  if constexpr (sizeof(T) == 2) b = from_native<T>(_mm_unpackhi_epi16(x, y));
  if constexpr (sizeof(T) == 4) a = from_native<T>(_mm_unpacklo_epi32(x, y));
  if constexpr (sizeof(T) == 4) b = from_native<T>(_mm_unpackhi_epi32(x, y));
}

// SSE2 has no shuffle of bytes, so this and the next go lane by lane.
template <class T, std::size_t kChannels>
PLUCK_ALWAYS_INLINE Channels<T, kChannels> vload_interleaved(const void* from) {
  Channels<T, kChannels> channels{};
  for (std::size_t c = 0; c < kChannels; ++c) {
    for (std::size_t lane = 0; lane < kLanes<T>; ++lane) {
      channels.of[c].raw[lane] = load<T>(static_cast<const T*>(from) + lane * kChannels + c);
    }
  }
  return channels;
}

template <class T>
PLUCK_ALWAYS_INLINE void zip_parts(Vec<T>& a, Vec<T>& b, Vec<T>& c) {
  T lanes[3 * kLanes<T>];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kLanes<T>; ++i) {
    lanes[3 * i] = a.raw[i], lanes[3 * i + 1] = b.raw[i], lanes[3 * i + 2] = c.raw[i];
  }
  a = vload<T>(lanes), b = vload<T>(lanes + kLanes<T>), c = vload<T>(lanes + 2 * kLanes<T>);
}

template <class T>
PLUCK_ALWAYS_INLINE __m128i part_of(Vec<T> v, std::size_t /*part*/) {
  return native(v);
}

#include "platform/vector/lanes_x86.isa.h"

}  // namespace pluck::detail::baseline
