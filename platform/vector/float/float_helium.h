// SPDX-License-Identifier: Apache-2.0
// The operations of float_ops.h for Helium, which has no vector division or square root. Numbers
// come from core registers where they can, to spare the eight vector registers.
#pragma once

namespace pluck::detail {

template <>
inline constexpr bool kFuses<baseline::Vec<float>> = true;

namespace baseline {

PLUCK_ALWAYS_INLINE Vec<float> operator-(Vec<float> v, float x) {
  return from_native<float>(vsubq_n_f32(native(v), x));
}

PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, Vec<float> b, Vec<float> c) {
  return from_native<float>(vfmaq_f32(native(c), native(a), native(b)));
}
PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, Vec<float> b, float c) {
  return from_native<float>(vfmasq_n_f32(native(a), native(b), c));
}
PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, float b, Vec<float> c) {
  return from_native<float>(vfmaq_n_f32(native(c), native(a), b));
}

#include "platform/vector/float/float_lanes.isa.h"

// Negating the bits guesses 1 / b within 5%, and each step squares the error. The inverse of a
// number of at least 1 never exceeds 1, and that of 1 is exact.
PLUCK_ALWAYS_INLINE Vec<float> vquotient(Vec<float> a, Vec<float> b) {
  Vec<float> inverse = vcast<float>(splat<int32_t>(0x7EF311C7) - vcast<int32_t>(b));
  Vec<float> error = vfma(b, inverse, -1.0F);
  inverse = from_native<float>(vfmsq_f32(native(inverse), native(inverse), native(error)));
  error = error * error;
  inverse = vfma(inverse, error, inverse);
  error = error * error;
  return a * vfma(inverse, error, inverse);
}

// Halving the bits guesses within 4%, and three of Newton's steps follow.
PLUCK_ALWAYS_INLINE Vec<float> vrsqrt(Vec<float> v) {
  const auto bits = vcast<int32_t>(v);
  Vec<float> root = vcast<float>(splat<int32_t>(0x5F375A86) - (bits >> 1));
  PLUCK_UNROLL(3)
  for (int step = 0; step < 3; ++step) root = vfma(v * root, root, -3.0F) * (root * -0.5F);
  if (PLUCK_LIKELY(all_positive_normal(v))) return root;

  // Zero and infinity change places, and every other unusual lane becomes a NaN.
  const auto infinity = splat(kInfinityBits);
  auto result = select_greater(bits, infinity, bits, vcast<int32_t>(root)) | bits >> 31;
  result = select_equal(bits, infinity, bits ^ infinity, result);
  const auto exponent = bits & infinity;
  const auto pole = (bits & INT32_MIN) | infinity;
  return vcast<float>(select_equal(exponent, splat<int32_t>(0), pole, result));
}

PLUCK_ALWAYS_INLINE Vec<float> vfloor(Vec<float> v) {
  return from_native<float>(vrndmq_f32(native(v)));
}
PLUCK_ALWAYS_INLINE Vec<float> vceil(Vec<float> v) {
  return from_native<float>(vrndpq_f32(native(v)));
}
PLUCK_ALWAYS_INLINE Vec<float> vnearest(Vec<float> v) {
  return from_native<float>(vrndnq_f32(native(v)));
}

PLUCK_ALWAYS_INLINE Vec<float> vmagnitude(Vec<float> v) {
  return from_native<float>(vabsq_f32(native(v)));
}

// GCC 12 would move each predicate to a core register and back, and Clang cannot be told that
// assembly changes one. The two agree that no NaN is greater than anything.
#if defined(__clang__)

PLUCK_ALWAYS_INLINE Vec<float> vlimit_above(Vec<float> v, float high) {
  return vselect(vgreater(v, splat(high)), splat(high), v);
}

PLUCK_ALWAYS_INLINE Vec<float> vlimit(Vec<float> v, float low, float high) {
  return vselect(vgreater(splat(low), v), splat(low), vlimit_above(v, high));
}

PLUCK_ALWAYS_INLINE Vec<float> select_by_sign(Vec<float> v, Vec<float> negative,
                                              Vec<float> positive) {
  return vselect({vcmpltq_n_s32(native(vcast<int32_t>(v)), 0)}, negative, positive);
}

#else

PLUCK_ALWAYS_INLINE Vec<float> vlimit_above(Vec<float> v, float high) {
  __asm__("vpt.f32 gt, %q0, %1\n\tvdupt.32 %q0, %1" : "+w"(v.raw) : "r"(high) : "p0");
  return v;
}

PLUCK_ALWAYS_INLINE Vec<float> vlimit(Vec<float> v, float low, float high) {
  __asm__("vptt.f32 eq, %q0, %q0\n\tvmaxnmt.f32 %q0, %q0, %q1\n\tvminnmt.f32 %q0, %q0, %q2"
          : "+&w"(v.raw)
          : "w"(splat(low).raw), "w"(splat(high).raw)
          : "p0");
  return v;
}

PLUCK_ALWAYS_INLINE Vec<float> select_by_sign(Vec<float> v, Vec<float> negative,
                                              Vec<float> positive) {
  __asm__("vcmp.s32 lt, %q1, zr\n\tvpsel %q0, %q2, %q3"
          : "=w"(v.raw)
          : "w"(v.raw), "w"(negative.raw), "w"(positive.raw)
          : "p0");
  return v;
}

#endif

}  // namespace baseline
}  // namespace pluck::detail
