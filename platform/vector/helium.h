// SPDX-License-Identifier: Apache-2.0
// The vector layer for Helium (Arm MVE). See vector.h.
//
// A load or store faults on silicon, though not in QEMU, unless its address is aligned for its lane
// type. So always access memory with the lane type that the address is aligned for.
#pragma once

#include <arm_mve.h>

#include <limits>

namespace pluck::detail::baseline {

inline constexpr std::ptrdiff_t kVectorBytes = 16;
inline constexpr unsigned kMaskBitsPerByte = 1;
using MaskBits = std::uint32_t;

#include "platform/vector/lanes.isa.h"

template <class T>
struct Mask {
  mve_pred16_t raw;
};

// To and from the types of the intrinsics.
template <class T>
PLUCK_ALWAYS_INLINE auto native(Vec<T> v) {
  return reinterpret_cast<decltype(vld1q(static_cast<const T*>(nullptr)))>(v.raw);
}
template <class T, class Native>
PLUCK_ALWAYS_INLINE Vec<T> from_native(Native v) {
  return {reinterpret_cast<typename Vec<T>::Raw>(v)};
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vload(const void* from) {
  return from_native<T>(vld1q(static_cast<const T*>(from)));
}

template <class T>
PLUCK_ALWAYS_INLINE void vstore(void* to, Vec<T> v) {
  vst1q(static_cast<T*>(to), native(v));
}

// The first `count` lanes, or all if there are fewer. `count` is not negative.
template <class T>
PLUCK_ALWAYS_INLINE Mask<T> first_lanes(std::ptrdiff_t count) {
  if constexpr (sizeof(T) == 1) return {vctp8q(static_cast<std::uint32_t>(count))};
  if constexpr (sizeof(T) == 2) return {vctp16q(static_cast<std::uint32_t>(count))};
  return {vctp32q(static_cast<std::uint32_t>(count))};
}

// Touch only the lanes of `mask`. The others load as zero.
template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vload(const void* from, Mask<T> mask) {
  return from_native<T>(vld1q_z(static_cast<const T*>(from), mask.raw));
}
template <class T>
PLUCK_ALWAYS_INLINE void vstore(void* to, Vec<T> v, Mask<T> mask) {
  vst1q_p(static_cast<T*>(to), native(v), mask.raw);
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vmax(Vec<T> a, Vec<T> b) {
  return from_native<T>(vmaxq(native(a), native(b)));
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vmin(Vec<T> a, Vec<T> b) {
  return from_native<T>(vminq(native(a), native(b)));
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vabs(Vec<T> v) {
  return from_native<T>(vabsq(native(v)));
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> vgreater(Vec<T> a, Vec<T> b) {
  if constexpr (std::is_signed_v<T>) {
    return {vcmpgtq(native(a), native(b))};
  } else {
    return {vcmphiq(native(a), native(b))};
  }
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> vequal(Vec<T> a, Vec<T> b) {
  return {vcmpeqq(native(a), native(b))};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> vdiffer(Vec<T> a, Vec<T> b) {
  return {static_cast<mve_pred16_t>(vcmpneq(native(a), native(b)))};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> operator|(Mask<T> a, Mask<T> b) {
  return {static_cast<mve_pred16_t>(a.raw | b.raw)};
}

template <class T>
PLUCK_ALWAYS_INLINE Mask<T> operator&(Mask<T> a, Mask<T> b) {
  return {static_cast<mve_pred16_t>(a.raw & b.raw)};
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> vselect(Mask<T> mask, Vec<T> yes, Vec<T> no) {
  return from_native<T>(vpselq(native(yes), native(no), mask.raw));
}

// GCC 12 would move each predicate to a core register and back.
#if defined(__clang__)
#define PLUCK_SELECT_IF(compare, kind, condition) no = vselect(compare(a, b), yes, no)
#else
#define PLUCK_SELECT_IF(compare, kind, condition)                                 \
  __asm__("vcmp." kind "%c5 " condition ", %q1, %q2\n\tvpsel %q0, %q3, %q4"       \
          : "=w"(no.raw)                                                          \
          : "w"(a.raw), "w"(b.raw), "w"(yes.raw), "w"(no.raw), "n"(8 * sizeof(T)) \
          : "p0")
#endif

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> select_greater(Vec<T> a, Vec<T> b, Vec<T> yes, Vec<T> no) {
  if constexpr (std::is_signed_v<T>) PLUCK_SELECT_IF(vgreater, "s", "gt");
  if constexpr (!std::is_signed_v<T>) PLUCK_SELECT_IF(vgreater, "u", "hi");
  return no;
}

template <class T>
PLUCK_ALWAYS_INLINE Vec<T> select_equal(Vec<T> a, Vec<T> b, Vec<T> yes, Vec<T> no) {
  PLUCK_SELECT_IF(vequal, "i", "eq");
  return no;
}

#undef PLUCK_SELECT_IF

template <class T>
PLUCK_ALWAYS_INLINE MaskBits mask_bits(Mask<T> mask) {
  return mask.raw;
}

template <class T>
PLUCK_ALWAYS_INLINE bool any(Mask<T> mask) {
  return mask.raw != 0;
}

template <class T>
PLUCK_ALWAYS_INLINE T reduce_max(Vec<T> v) {
  return vmaxvq(std::numeric_limits<T>::min(), native(v));
}

PLUCK_ALWAYS_INLINE std::int32_t reduce_sum(Vec<std::int32_t> v) { return vaddvq(native(v)); }

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vmultiply_high(Vec<std::int32_t> a, Vec<std::int32_t> b) {
  return from_native<std::int32_t>(vqrdmulhq(native(a), native(b)));
}

template <class T, class From>
PLUCK_ALWAYS_INLINE Vec<T> vload_widened(const void* from) {
  const auto* const elements = static_cast<const From*>(from);
  constexpr bool kSigned = std::is_signed_v<From>;
  if constexpr (sizeof(T) == 2 && kSigned) return from_native<T>(vldrbq_s16(elements));
  if constexpr (sizeof(T) == 2 && !kSigned) return from_native<T>(vldrbq_u16(elements));
  if constexpr (sizeof(From) == 1 && kSigned) return from_native<T>(vldrbq_s32(elements));
  if constexpr (sizeof(From) == 1 && !kSigned) return from_native<T>(vldrbq_u32(elements));
  if constexpr (sizeof(From) == 2 && kSigned) return from_native<T>(vldrhq_s32(elements));
  if constexpr (sizeof(From) == 2 && !kSigned) return from_native<T>(vldrhq_u32(elements));
}

template <class To, class T>
PLUCK_ALWAYS_INLINE void vstore_narrowed(void* to, Vec<T> v) {
  const auto lanes = native(vcast<std::make_unsigned_t<T>>(v));
  if constexpr (sizeof(To) == 1) vstrbq(static_cast<std::uint8_t*>(to), lanes);
  if constexpr (sizeof(To) == 2) vstrhq(static_cast<std::uint16_t*>(to), lanes);
}

template <class To, class T>
PLUCK_ALWAYS_INLINE void vstore_saturated(void* to, Vec<T> v) {
  // Each step leaves its result in the low half of a lane. The intrinsics would copy it first.
  auto lanes = native(v);
  if constexpr (std::is_same_v<To, std::uint16_t>) {
    __asm__("vqmovunb.s32 %q0, %q0" : "+w"(lanes));
  } else if constexpr (sizeof(T) == 4) {
    __asm__("vqmovnb.s32 %q0, %q0" : "+w"(lanes));
  }
  if constexpr (std::is_same_v<To, std::int8_t>) __asm__("vqmovnb.s16 %q0, %q0" : "+w"(lanes));
  if constexpr (std::is_same_v<To, std::uint8_t>) __asm__("vqmovunb.s16 %q0, %q0" : "+w"(lanes));
  v = from_native<T>(lanes);
  vstore_narrowed<To>(to, v);
}

template <class T, std::size_t kChannels>
PLUCK_ALWAYS_INLINE Channels<T, kChannels> vload_interleaved(const void* from) {
  using Bits = UnsignedOf<sizeof(T)>;
  const auto* const first = static_cast<const Bits*>(from);
  Channels<T, kChannels> channels;
  // GCC 12 takes these loads to read less memory than they do, and to be one instruction, so that a
  // `cbz` over them may fall short. It counts each line of assembly as another instruction.
  __asm__ volatile("\n\n\n" ::: "memory");
  if constexpr (kChannels == 2) {
    const auto loaded = vld2q(first);
    channels = {{from_native<T>(loaded.val[0]), from_native<T>(loaded.val[1])}};
  } else if constexpr (kChannels == 4) {
    const auto loaded = vld4q(first);
    channels = {{from_native<T>(loaded.val[0]), from_native<T>(loaded.val[1]),
                 from_native<T>(loaded.val[2]), from_native<T>(loaded.val[3])}};
  } else {
    const auto offsets = native(iota<Bits>() * static_cast<Bits>(kChannels * sizeof(T)));
#pragma GCC unroll 3
    for (std::size_t c = 0; c < kChannels; ++c) {
      Vec<T>& channel = channels.of[c];
      if constexpr (sizeof(T) == 1)
        channel = from_native<T>(vldrbq_gather_offset(first + c, offsets));
      if constexpr (sizeof(T) == 2)
        channel = from_native<T>(vldrhq_gather_offset(first + c, offsets));
      if constexpr (sizeof(T) == 4)
        channel = from_native<T>(vldrwq_gather_offset(first + c, offsets));
    }
  }
  __asm__ volatile("" ::: "memory");
  return channels;
}

// Two or four channels must be in neighbouring registers, where GCC 12 gets them through the stack.
template <class T, std::size_t kChannels>
PLUCK_ALWAYS_INLINE void vstore_interleaved(void* to, const Channels<T, kChannels>& channels) {
  using Bits = UnsignedOf<sizeof(T)>;
  const auto channel = [&](std::size_t c)
                           PLUCK_INLINE_LAMBDA { return native(vcast<Bits>(channels.of[c])); };
  if constexpr (kChannels == 3) {
    const auto offsets = native(iota<Bits>() * static_cast<Bits>(3 * sizeof(T)));
    __asm__ volatile("" ::: "memory");
#pragma GCC unroll 3
    for (std::size_t c = 0; c < 3; ++c) {
      Bits* const first = static_cast<Bits*>(to) + c;
      if constexpr (sizeof(T) == 1) vstrbq_scatter_offset(first, offsets, channel(c));
      if constexpr (sizeof(T) == 2) vstrhq_scatter_offset(first, offsets, channel(c));
      if constexpr (sizeof(T) == 4) vstrwq_scatter_offset(first, offsets, channel(c));
    }
    __asm__ volatile("" ::: "memory");
  } else {
    const uint32x4_t words[] = {native(vcast<uint32_t>(channels.of[0])),
                                native(vcast<uint32_t>(channels.of[1])),
                                native(vcast<uint32_t>(channels.of[kChannels - 2])),
                                native(vcast<uint32_t>(channels.of[kChannels - 1]))};
    register uint32x4_t a __asm__("q0") = words[0];
    register uint32x4_t b __asm__("q1") = words[1];
    if constexpr (kChannels == 2) {
      __asm__ volatile("vst20.%c1 {q0, q1}, [%0]\n\tvst21.%c1 {q0, q1}, [%0]"
                       :
                       : "r"(to), "i"(8 * sizeof(T)), "w"(a), "w"(b)
                       : "memory");
    } else {
      register uint32x4_t c __asm__("q2") = words[2];
      register uint32x4_t d __asm__("q3") = words[3];
      __asm__ volatile(
          "vst40.%c1 {q0, q1, q2, q3}, [%0]\n\tvst41.%c1 {q0, q1, q2, q3}, [%0]\n\t"
          "vst42.%c1 {q0, q1, q2, q3}, [%0]\n\tvst43.%c1 {q0, q1, q2, q3}, [%0]"
          :
          : "r"(to), "i"(8 * sizeof(T)), "w"(a), "w"(b), "w"(c), "w"(d)
          : "memory");
    }
  }
}

inline constexpr bool kHasFloatVectors = (__ARM_FEATURE_MVE & 2) != 0;
inline constexpr bool kHasVectorDivision = false;

#if __ARM_FEATURE_MVE & 2

// These forms take the number from a core register, and so spare the eight vector registers.
PLUCK_ALWAYS_INLINE Vec<float> operator+(Vec<float> v, float x) {
  return from_native<float>(vaddq_n_f32(native(v), x));
}
PLUCK_ALWAYS_INLINE Vec<float> operator*(Vec<float> v, float x) {
  return from_native<float>(vmulq_n_f32(native(v), x));
}

PLUCK_ALWAYS_INLINE Vec<float> vfloat(Vec<std::int32_t> v) {
  return from_native<float>(vcvtq_f32_s32(native(v)));
}

// The instruction saturates, but Clang's intrinsic leaves an overflow undefined.
PLUCK_ALWAYS_INLINE Vec<std::int32_t> vtruncate(Vec<float> v) {
  int32x4_t whole;
  __asm__("vcvt.s32.f32 %q0, %q1" : "=w"(whole) : "w"(native(v)));
  return from_native<std::int32_t>(whole);
}

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vtruncate_small(Vec<float> v) { return vtruncate(v); }

PLUCK_ALWAYS_INLINE Vec<std::int32_t> vround(Vec<float> v) {
  return from_native<std::int32_t>(vcvtnq_s32_f32(native(v)));
}

PLUCK_ALWAYS_INLINE float reduce_sum(Vec<float> v) { return sum_lane_by_lane(v); }

#endif

}  // namespace pluck::detail::baseline
