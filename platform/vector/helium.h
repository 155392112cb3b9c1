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

}  // namespace pluck::detail::baseline
