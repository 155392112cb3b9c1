// SPDX-License-Identifier: Apache-2.0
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

template <class To>
PLUCK_ALWAYS_INLINE void vstore_saturated(void* to, Vec<std::int32_t> a, Vec<std::int32_t> b,
                                          Vec<std::int32_t> c, Vec<std::int32_t> d) {
  const __m256i low = _mm256_packs_epi32(native(a), native(b));
  const __m256i high = _mm256_packs_epi32(native(c), native(d));
  const __m256i bytes =
      std::is_signed_v<To> ? _mm256_packs_epi16(low, high) : _mm256_packus_epi16(low, high);
  // The two halves of a vector pack separately.
  const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
  vstore(to, from_native<To>(_mm256_permutevar8x32_epi32(bytes, order)));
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

// Interleaves the lanes of the vectors, within each 16-byte part, and leaves them there in order.
template <class T>
PLUCK_ALWAYS_INLINE void zip_parts(Vec<T>& a, Vec<T>& b) {
  const __m256i x = native(a), y = native(b);
  if constexpr (sizeof(T) == 1) a = from_native<T>(_mm256_unpacklo_epi8(x, y));
  if constexpr (sizeof(T) == 1) b = from_native<T>(_mm256_unpackhi_epi8(x, y));
  if constexpr (sizeof(T) == 2) a = from_native<T>(_mm256_unpacklo_epi16(x, y));
  if constexpr (sizeof(T) == 2) b = from_native<T>(_mm256_unpackhi_epi16(x, y));
  if constexpr (sizeof(T) == 4) a = from_native<T>(_mm256_unpacklo_epi32(x, y));
  if constexpr (sizeof(T) == 4) b = from_native<T>(_mm256_unpackhi_epi32(x, y));
}

// The byte that each of kCount vectors takes from each of as many others, or -1 for none, to zip
// channels within each 16-byte part or to unzip them.
template <std::size_t kWidth, std::size_t kCount, bool kZips>
struct ZipTable {
  std::int8_t bytes[kCount][kCount][32] = {};

  constexpr ZipTable() {
    for (std::size_t i = 0; i < sizeof bytes; ++i) {
      const std::size_t to = i / 32 / kCount, from = i / 32 % kCount;
      const std::size_t lane = (kZips ? to * 16 + i % 16 : i % 16) / kWidth;
      const std::size_t source =
          (kZips ? lane % kCount * 16 + lane / kCount * kWidth : (lane * kCount + to) * kWidth) +
          i % kWidth;
      bytes[to][from][i % 32] =
          source / 16 == from ? static_cast<std::int8_t>(source % 16) : std::int8_t{-1};
    }
  }
};

template <bool kZips, class T, std::size_t kCount>
PLUCK_ALWAYS_INLINE Channels<T, kCount> shuffle_parts(const Channels<T, kCount>& from) {
  static constexpr ZipTable<sizeof(T), kCount, kZips> kTable;
  Channels<T, kCount> to{};
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kCount * kCount; ++i) {
    const __m256i bytes = native(vload<T>(kTable.bytes[i / kCount][i % kCount]));
    to.of[i / kCount] =
        to.of[i / kCount] | from_native<T>(_mm256_shuffle_epi8(native(from.of[i % kCount]), bytes));
  }
  return to;
}

template <class T>
PLUCK_ALWAYS_INLINE void zip_parts(Vec<T>& a, Vec<T>& b, Vec<T>& c) {
  const Channels<T, 3> zipped = shuffle_parts<true>(Channels<T, 3>{{a, b, c}});
  a = zipped.of[0], b = zipped.of[1], c = zipped.of[2];
}

template <class T, std::size_t kChannels>
PLUCK_ALWAYS_INLINE Channels<T, kChannels> vload_interleaved(const void* from) {
  const auto* const parts = static_cast<const __m128i*>(from);
  Channels<T, kChannels> zipped{};
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kChannels; ++i) {
    const __m256i low = _mm256_castsi128_si256(_mm_loadu_si128(parts + i));
    zipped.of[i] =
        from_native<T>(_mm256_inserti128_si256(low, _mm_loadu_si128(parts + kChannels + i), 1));
  }
  return shuffle_parts<false>(zipped);
}

template <class T>
PLUCK_ALWAYS_INLINE __m128i part_of(Vec<T> v, std::size_t part) {
  return part == 0 ? _mm256_castsi256_si128(native(v)) : _mm256_extracti128_si256(native(v), 1);
}

#include "platform/vector/lanes_x86.isa.h"

}  // namespace pluck::detail::avx2
PLUCK_END_AVX2
