// SPDX-License-Identifier: Apache-2.0
// The operations of float_ops.h on one float. They compare by bits, which is cheap without an FPU
// and holds under -ffast-math.
#pragma once

#include "platform/vector/float/float_integer.h"
#include "platform/vector/scalar.h"

namespace pluck::detail {

// Whether `vfma` on a V rounds only once.
template <class V>
inline constexpr bool kFuses = false;

#if defined(__ARM_FEATURE_FMA) && defined(__ARM_FP)
template <>
inline constexpr bool kFuses<Scalar<float>> = true;
#endif

PLUCK_ALWAYS_INLINE Scalar<float> vfma(Scalar<float> a, Scalar<float> b, Scalar<float> c) {
#if defined(__aarch64__) && defined(__ARM_FP)
  __asm__("fmadd %s0, %s1, %s2, %s3" : "=w"(c.raw) : "w"(a.raw), "w"(b.raw), "w"(c.raw));
#elif defined(__ARM_FEATURE_FMA) && defined(__ARM_FP)
  __asm__("vfma.f32 %0, %1, %2" : "+t"(c.raw) : "t"(a.raw), "t"(b.raw));
#else
  c = a * b + c;
#endif
  return c;
}

// A Cortex-M FPU takes longer over a fused step, and would first have to copy the coefficient.
template <class... Rest>
PLUCK_ALWAYS_INLINE Scalar<float> vpolynomial(Scalar<float> x, float first, Rest... rest) {
  Scalar<float> sum = first;
  ((sum = kSuperscalar ? vfma(sum, x, rest) : sum * x + rest), ...);
  return sum;
}

PLUCK_ALWAYS_INLINE Scalar<float> vquotient(Scalar<float> a, Scalar<float> b) {
  return a.raw / b.raw;
}

PLUCK_ALWAYS_INLINE Scalar<float> vsqrt(Scalar<float> v) {
#if defined(__aarch64__) && defined(__ARM_FP)
  __asm__("fsqrt %s0, %s1" : "=w"(v.raw) : "w"(v.raw));
#elif defined(__ARM_FP)
  __asm__("vsqrt.f32 %0, %1" : "=t"(v.raw) : "t"(v.raw));
#elif defined(PLUCK_USES_SSE2)
  __asm__("sqrtss %0, %0" : "+x"(v.raw));
#else
  v = bit_cast<float>(square_root_bits(bit_cast<uint32_t>(v.raw)));
#endif
  return v;
}

PLUCK_ALWAYS_INLINE Scalar<float> vrsqrt(Scalar<float> v) { return vquotient(1, vsqrt(v)); }

#if defined(__ARM_FP) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH >= 8
#define PLUCK_TO_WHOLE(way, instruction) __asm__(instruction " %0, %1" : "=t"(v.raw) : "t"(v.raw))
#else
#define PLUCK_TO_WHOLE(way, instruction) \
  v = bit_cast<float>(whole_bits<Toward::way>(bit_cast<uint32_t>(v.raw)))
#endif

PLUCK_ALWAYS_INLINE Scalar<float> vfloor(Scalar<float> v) {
  PLUCK_TO_WHOLE(below, "vrintm.f32");
  return v;
}
PLUCK_ALWAYS_INLINE Scalar<float> vceil(Scalar<float> v) {
  PLUCK_TO_WHOLE(above, "vrintp.f32");
  return v;
}
PLUCK_ALWAYS_INLINE Scalar<float> vnearest(Scalar<float> v) {
  PLUCK_TO_WHOLE(nearest, "vrintn.f32");
  return v;
}

#undef PLUCK_TO_WHOLE

PLUCK_ALWAYS_INLINE Scalar<float> vmagnitude(Scalar<float> v) { return __builtin_fabsf(v.raw); }

PLUCK_ALWAYS_INLINE Scalar<float> vlimit(Scalar<float> v, float low, float high) {
  const auto bits = bit_cast<int32_t>(v.raw);
  const int32_t size = bits & INT32_MAX;
  if (PLUCK_LIKELY(size <= bit_cast<int32_t>(lesser(-low, high))) || size > kInfinityBits) return v;
  if (bits < 0) return size > bit_cast<int32_t>(-low) ? low : v;
  return size > bit_cast<int32_t>(high) ? high : v;
}

PLUCK_ALWAYS_INLINE Scalar<float> vlimit_above(Scalar<float> v, float high) {
  auto bits = bit_cast<int32_t>(v.raw);
  const auto most = bit_cast<int32_t>(high);
  if (PLUCK_LIKELY(bits <= most)) return v;
  // GCC would otherwise move this rare case into the common one.
  keep_in_register(bits);
  return bit_cast<float>(bits > kInfinityBits ? bits : most);
}

PLUCK_ALWAYS_INLINE Scalar<float> select_by_sign(Scalar<float> v, Scalar<float> negative,
                                                 Scalar<float> positive) {
  return bit_cast<int32_t>(v.raw) < 0 ? negative.raw : positive.raw;
}

PLUCK_ALWAYS_INLINE bool all_positive_normal(Scalar<float> v) {
  return bit_cast<uint32_t>(v.raw) - kLeastNormalBits < uint32_t{kInfinityBits - kLeastNormalBits};
}

PLUCK_ALWAYS_INLINE Scalar<float> vopaque(Scalar<float> v) {
  __asm__("" : "+" PLUCK_FLOAT_REGISTER(v.raw));
  return v;
}

}  // namespace pluck::detail
