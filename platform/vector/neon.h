// SPDX-License-Identifier: Apache-2.0
// The vector layer for NEON, on AArch64 and Armv7. See vector.h.
#pragma once

#include <arm_neon.h>

namespace pluck::detail::baseline {

inline constexpr std::ptrdiff_t kVectorBytes = 16;
// NEON has no instruction for one bit a byte; a narrowing shift gives four.
inline constexpr unsigned kMaskBitsPerByte = 4;
using MaskBits = std::uint64_t;

// clang-format off
#include "platform/vector/lanes.isa.h"
#include "platform/vector/lane_masks.isa.h"
// clang-format on

// To and from the types of the intrinsics.
template <class Native, class VecOrMask>
PLUCK_ALWAYS_INLINE Native native(VecOrMask v) {
  return reinterpret_cast<Native>(v.raw);
}
template <class T, class Native>
PLUCK_ALWAYS_INLINE Vec<T> from_native(Native v) {
  return {reinterpret_cast<typename Vec<T>::Raw>(v)};
}

template <class T>
PLUCK_ALWAYS_INLINE MaskBits mask_bits(Mask<T> mask) {
  return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(native<uint16x8_t>(mask), 4)), 0);
}

template <class T>
PLUCK_ALWAYS_INLINE bool any(Mask<T> mask) {
  return mask_bits(mask) != 0;
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vabs(Vec<T> v) {
  if constexpr (sizeof(T) == 1) return from_native<T>(vabsq_s8(native<int8x16_t>(v)));
  if constexpr (sizeof(T) == 2) return from_native<T>(vabsq_s16(native<int16x8_t>(v)));
  return from_native<T>(vabsq_s32(native<int32x4_t>(v)));
}

template <class T>
PLUCK_ALWAYS_INLINE T reduce_max(Vec<T> v) {
#if defined(__aarch64__)
  if constexpr (std::is_same_v<T, std::int8_t>) return vmaxvq_s8(native<int8x16_t>(v));
  if constexpr (std::is_same_v<T, std::uint8_t>) return vmaxvq_u8(native<uint8x16_t>(v));
  if constexpr (std::is_same_v<T, std::int16_t>) return vmaxvq_s16(native<int16x8_t>(v));
  if constexpr (std::is_same_v<T, std::uint16_t>) return vmaxvq_u16(native<uint16x8_t>(v));
  if constexpr (std::is_same_v<T, std::int32_t>) return vmaxvq_s32(native<int32x4_t>(v));
  if constexpr (std::is_same_v<T, std::uint32_t>) return vmaxvq_u32(native<uint32x4_t>(v));
#else
  const auto bytes = [](Vec<T> x) { return native<uint8x16_t>(x); };
  v = vmax(v, from_native<T>(vextq_u8(bytes(v), bytes(v), 8)));
  v = vmax(v, from_native<T>(vextq_u8(bytes(v), bytes(v), 4)));
  if constexpr (sizeof(T) <= 2) v = vmax(v, from_native<T>(vextq_u8(bytes(v), bytes(v), 2)));
  if constexpr (sizeof(T) == 1) v = vmax(v, from_native<T>(vextq_u8(bytes(v), bytes(v), 1)));
  return v.raw[0];
#endif
}

template <class T>
PLUCK_ALWAYS_INLINE T reduce_sum(Vec<T> v) {
#if defined(__aarch64__)
  if constexpr (std::is_integral_v<T>) return vaddvq_s32(native<int32x4_t>(v));
#endif
  return sum_lane_by_lane(v);
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vmultiply_high(Vec<std::int32_t> a, Vec<std::int32_t> b) {
  return from_native<std::int32_t>(vqrdmulhq_s32(native<int32x4_t>(a), native<int32x4_t>(b)));
}

template <class T, class From>
PLUCK_ALWAYS_INLINE Vec<T> vload_widened(const void* from) {
  constexpr bool kSigned = std::is_signed_v<From>;
  std::uint64_t packed = 0;
  __builtin_memcpy(&packed, from, kLanes<T> * sizeof(From));
  int16x4_t halves = vcreate_s16(packed);
  if constexpr (sizeof(From) == 1) {
    const int16x8_t all = kSigned ? vmovl_s8(vcreate_s8(packed))
                                  : vreinterpretq_s16_u16(vmovl_u8(vcreate_u8(packed)));
    if constexpr (sizeof(T) == 2) return from_native<T>(all);
    halves = vget_low_s16(all);
  }
  return kSigned ? from_native<T>(vmovl_s16(halves))
                 : from_native<T>(vmovl_u16(vreinterpret_u16_s16(halves)));
}

template <class To, class T>
PLUCK_ALWAYS_INLINE void vstore_narrowed(void* to, Vec<T> v) {
  int16x8_t halves = native<int16x8_t>(v);
  if constexpr (sizeof(T) == 4) {
    const int16x4_t low = vmovn_s32(native<int32x4_t>(v));
    halves = vcombine_s16(low, low);
  }
  const int8x8_t packed =
      sizeof(To) == 1 ? vmovn_s16(halves) : vreinterpret_s8_s16(vget_low_s16(halves));
  __builtin_memcpy(to, &packed, kLanes<T> * sizeof(To));
}

template <class To, class T>
PLUCK_ALWAYS_INLINE void vstore_saturated(void* to, Vec<T> v) {
  int16x8_t halves = native<int16x8_t>(v);
  if constexpr (sizeof(T) == 4) {
    const int16x4_t low = std::is_same_v<To, std::uint16_t>
                              ? vreinterpret_s16_u16(vqmovun_s32(native<int32x4_t>(v)))
                              : vqmovn_s32(native<int32x4_t>(v));
    halves = vcombine_s16(low, low);
  }
  int8x8_t packed = vreinterpret_s8_s16(vget_low_s16(halves));
  if constexpr (std::is_same_v<To, std::int8_t>) packed = vqmovn_s16(halves);
  if constexpr (std::is_same_v<To, std::uint8_t>) packed = vreinterpret_s8_u8(vqmovun_s16(halves));
  __builtin_memcpy(to, &packed, kLanes<T> * sizeof(To));
}

template <class To>
PLUCK_ALWAYS_INLINE void vstore_saturated(void* to, Vec<std::int32_t> a, Vec<std::int32_t> b,
                                          Vec<std::int32_t> c, Vec<std::int32_t> d) {
  const auto halves = [](Vec<std::int32_t> x, Vec<std::int32_t> y) PLUCK_INLINE_LAMBDA {
    return vcombine_s16(vqmovn_s32(native<int32x4_t>(x)), vqmovn_s32(native<int32x4_t>(y)));
  };
  const int16x8_t low = halves(a, b);
  const int16x8_t high = halves(c, d);
  vstore(to, std::is_signed_v<To>
                 ? from_native<To>(vcombine_s8(vqmovn_s16(low), vqmovn_s16(high)))
                 : from_native<To>(vcombine_u8(vqmovun_s16(low), vqmovun_s16(high))));
}

template <class T, std::size_t kChannels>
PLUCK_ALWAYS_INLINE Channels<T, kChannels> vload_interleaved(const void* from) {
  const auto* const first = static_cast<const UnsignedOf<sizeof(T)>*>(from);
  Channels<T, kChannels> channels;
  const auto take = [&channels](const auto& loaded) PLUCK_INLINE_LAMBDA {
#pragma GCC unroll 4
    for (std::size_t c = 0; c < kChannels; ++c) channels.of[c] = from_native<T>(loaded.val[c]);
  };
  if constexpr (kChannels == 2 && sizeof(T) == 1) take(vld2q_u8(first));
  if constexpr (kChannels == 2 && sizeof(T) == 2) take(vld2q_u16(first));
  if constexpr (kChannels == 2 && sizeof(T) == 4) take(vld2q_u32(first));
  if constexpr (kChannels == 3 && sizeof(T) == 1) take(vld3q_u8(first));
  if constexpr (kChannels == 3 && sizeof(T) == 2) take(vld3q_u16(first));
  if constexpr (kChannels == 3 && sizeof(T) == 4) take(vld3q_u32(first));
  if constexpr (kChannels == 4 && sizeof(T) == 1) take(vld4q_u8(first));
  if constexpr (kChannels == 4 && sizeof(T) == 2) take(vld4q_u16(first));
  if constexpr (kChannels == 4 && sizeof(T) == 4) take(vld4q_u32(first));
  return channels;
}

template <class T, std::size_t kChannels>
PLUCK_ALWAYS_INLINE void vstore_interleaved(void* to, const Channels<T, kChannels>& channels) {
  auto* const first = static_cast<UnsignedOf<sizeof(T)>*>(to);
  const auto as = [&channels](auto all) PLUCK_INLINE_LAMBDA {
#pragma GCC unroll 4
    for (std::size_t c = 0; c < kChannels; ++c) {
      all.val[c] = native<std::decay_t<decltype(all.val[0])>>(channels.of[c]);
    }
    return all;
  };
  if constexpr (kChannels == 2 && sizeof(T) == 1) vst2q_u8(first, as(uint8x16x2_t{}));
  if constexpr (kChannels == 2 && sizeof(T) == 2) vst2q_u16(first, as(uint16x8x2_t{}));
  if constexpr (kChannels == 2 && sizeof(T) == 4) vst2q_u32(first, as(uint32x4x2_t{}));
  if constexpr (kChannels == 3 && sizeof(T) == 1) vst3q_u8(first, as(uint8x16x3_t{}));
  if constexpr (kChannels == 3 && sizeof(T) == 2) vst3q_u16(first, as(uint16x8x3_t{}));
  if constexpr (kChannels == 3 && sizeof(T) == 4) vst3q_u32(first, as(uint32x4x3_t{}));
  if constexpr (kChannels == 4 && sizeof(T) == 1) vst4q_u8(first, as(uint8x16x4_t{}));
  if constexpr (kChannels == 4 && sizeof(T) == 2) vst4q_u16(first, as(uint16x8x4_t{}));
  if constexpr (kChannels == 4 && sizeof(T) == 4) vst4q_u32(first, as(uint32x4x4_t{}));
}

#if defined(__aarch64__)

inline constexpr bool kHasFloatVectors = true;
inline constexpr bool kHasVectorDivision = true;

PLUCK_ALWAYS_INLINE Vec<float> vfloat(Vec<std::int32_t> v) {
  return from_native<float>(vcvtq_f32_s32(native<int32x4_t>(v)));
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vtruncate(Vec<float> v) {
  return from_native<std::int32_t>(vcvtq_s32_f32(native<float32x4_t>(v)));
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vtruncate_small(Vec<float> v) { return vtruncate(v); }

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vround(Vec<float> v) {
  return from_native<std::int32_t>(vcvtnq_s32_f32(native<float32x4_t>(v)));
}

PLUCK_ALWAYS_INLINE Vec<float> vdivide(Vec<float> a, Vec<float> b) {
  __asm__("fdiv %0.4s, %0.4s, %1.4s" : "+w"(a.raw) : "w"(b.raw));
  return a;
}

#else

// Armv7's float vectors always flush subnormals, so compilers use its scalar unit for them.
inline constexpr bool kHasFloatVectors = false;
inline constexpr bool kHasVectorDivision = false;

#endif

}  // namespace pluck::detail::baseline
