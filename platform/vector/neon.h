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

}  // namespace pluck::detail::baseline
