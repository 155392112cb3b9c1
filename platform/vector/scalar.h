// SPDX-License-Identifier: Apache-2.0
// One lane, with the names of the vector layer. A function written over its argument's type takes
// a `Vec<T>` or a `Scalar<T>`, and so serves the vector loop, its tail, and cores without vectors.
#pragma once

#include <limits>

#include "platform/vector/lane_types.h"

#if defined(__arm__) && defined(__ARM_FP)
#include "platform/vector/scalar_vfp.h"
#else
#include "platform/vector/scalar_portable.h"
#endif

namespace pluck::detail {

template <class T>
struct Scalar {
  using Lane = T;

  constexpr Scalar(T value) : raw(value) {}  // NOLINT(google-explicit-constructor)

  // Narrow lanes would be promoted to `int`, whose products may overflow.
  using Promoted = decltype(Wrapping<T>() + 0U);
#define PLUCK_LANE_OPERATOR(symbol)                                                          \
  friend PLUCK_ALWAYS_INLINE Scalar operator symbol(Scalar a, Scalar b) {                    \
    return static_cast<T>(static_cast<Promoted>(a.raw) symbol static_cast<Promoted>(b.raw)); \
  }
  PLUCK_LANE_OPERATOR(+)
  PLUCK_LANE_OPERATOR(-)
  PLUCK_LANE_OPERATOR(*)
  PLUCK_LANE_OPERATOR(&)
  PLUCK_LANE_OPERATOR(|)
  PLUCK_LANE_OPERATOR(^)
#undef PLUCK_LANE_OPERATOR

  friend PLUCK_ALWAYS_INLINE Scalar operator<<(Scalar v, int bits) {
    return static_cast<T>(static_cast<Promoted>(v.raw) << bits);
  }
  friend PLUCK_ALWAYS_INLINE Scalar operator>>(Scalar v, int bits) {
    return static_cast<T>(v.raw >> bits);
  }

  friend PLUCK_ALWAYS_INLINE Scalar splat_like(Scalar /*other*/, T value) { return value; }
  friend PLUCK_ALWAYS_INLINE Scalar vmax(Scalar a, Scalar b) { return greater(a.raw, b.raw); }
  friend PLUCK_ALWAYS_INLINE Scalar vmin(Scalar a, Scalar b) { return lesser(a.raw, b.raw); }
  friend PLUCK_ALWAYS_INLINE bool vgreater(Scalar a, Scalar b) { return a.raw > b.raw; }
  friend PLUCK_ALWAYS_INLINE bool vequal(Scalar a, Scalar b) { return a.raw == b.raw; }
  friend PLUCK_ALWAYS_INLINE bool vdiffer(Scalar a, Scalar b) { return a.raw != b.raw; }

  friend PLUCK_ALWAYS_INLINE Scalar vselect(bool mask, Scalar yes, Scalar no) {
    if constexpr (kSuperscalar && std::is_integral_v<T>) {
      // A branch on the data would often be mispredicted.
      return no ^ ((yes ^ no) & static_cast<T>(0 - Promoted{mask}));
    }
    return mask ? yes.raw : no.raw;
  }
  friend PLUCK_ALWAYS_INLINE Scalar select_greater(Scalar a, Scalar b, Scalar yes, Scalar no) {
    return vselect(a.raw > b.raw, yes, no);
  }
  friend PLUCK_ALWAYS_INLINE Scalar select_equal(Scalar a, Scalar b, Scalar yes, Scalar no) {
    return vselect(a.raw == b.raw, yes, no);
  }

  T raw;
};

template <class To, class From>
PLUCK_ALWAYS_INLINE Scalar<To> vcast(Scalar<From> v) {
  if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) return static_cast<To>(v.raw);
  return bit_cast<To>(v.raw);
}

// The nearest value of the narrower `To`.
template <class To>
PLUCK_ALWAYS_INLINE To clamp_to(std::int32_t value) {
#if defined(__arm__) && defined(__ARM_FEATURE_SAT)
  // Compilers often miss these instructions.
  if constexpr (std::is_signed_v<To>)
    return static_cast<To>(__builtin_arm_ssat(value, 8 * sizeof(To)));
  return static_cast<To>(__builtin_arm_usat(value, 8 * sizeof(To)));
#else
  using Limits = std::numeric_limits<To>;
  return static_cast<To>(
      lesser<std::int32_t>(greater<std::int32_t>(value, Limits::min()), Limits::max()));
#endif
}

PLUCK_ALWAYS_INLINE Scalar<float> vfloat(Scalar<std::int32_t> v) {
  return static_cast<float>(v.raw);
}
PLUCK_ALWAYS_INLINE Scalar<std::int32_t> vtruncate(Scalar<float> v) {
  return truncate_saturated(v.raw);
}
PLUCK_ALWAYS_INLINE Scalar<std::int32_t> vtruncate_small(Scalar<float> v) {
  return static_cast<std::int32_t>(v.raw);
}
PLUCK_ALWAYS_INLINE Scalar<std::int32_t> vround(Scalar<float> v) { return round_saturated(v.raw); }

PLUCK_ALWAYS_INLINE Scalar<float> vdivide(Scalar<float> a, Scalar<float> b) {
  // -ffast-math would take the reciprocal of a divisor that it knows to stay the same.
  __asm__ volatile("" : "+" PLUCK_FLOAT_REGISTER(b.raw));
  return a.raw / b.raw;
}

PLUCK_ALWAYS_INLINE Scalar<std::int32_t> vmultiply_high(Scalar<std::int32_t> a,
                                                        Scalar<std::int32_t> b) {
  const std::int64_t product = (std::int64_t{a.raw} * b.raw + (1 << 30)) >> 31;
  return static_cast<std::int32_t>(lesser<std::int64_t>(product, INT32_MAX));
}

}  // namespace pluck::detail
