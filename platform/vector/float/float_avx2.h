// SPDX-License-Identifier: Apache-2.0
// The operations of float_ops.h for AVX2.
#pragma once

namespace pluck::detail {
template <>
inline constexpr bool kFuses<avx2::Vec<float>> = true;
}  // namespace pluck::detail

PLUCK_BEGIN_AVX2
namespace pluck::detail::avx2 {

PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, Vec<float> b, Vec<float> c) {
  return {_mm256_fmadd_ps(a.raw, b.raw, c.raw)};
}

// -ffast-math would approximate the root, and swap the operands on which a NaN depends.
PLUCK_ALWAYS_INLINE Vec<float> vsqrt(Vec<float> v) {
  __asm__("vsqrtps %0, %0" : "+x"(v.raw));
  return v;
}
PLUCK_ALWAYS_INLINE Vec<float> vlimit_below(Vec<float> v, float low) {
  __asm__("vmaxps {%1, %2, %0|%0, %2, %1}" : "=x"(v.raw) : "x"(v.raw), "x"(splat(low).raw));
  return v;
}
PLUCK_ALWAYS_INLINE Vec<float> vlimit_above(Vec<float> v, float high) {
  __asm__("vminps {%1, %2, %0|%0, %2, %1}" : "=x"(v.raw) : "x"(v.raw), "x"(splat(high).raw));
  return v;
}

// One of Newton's steps from the CPU's guess. At zero and infinity the guess is right, and the step
// is a NaN or -inf, which the limit replaces.
PLUCK_ALWAYS_INLINE Vec<float> vrsqrt(Vec<float> v) {
  const Vec<float> guess{_mm256_rsqrt_ps(v.raw)};
  Vec<float> step = vfma(v * guess, guess * -0.5F, splat(1.5F));
  __asm__("vmaxps {%1, %0, %0|%0, %0, %1}" : "+x"(step.raw) : "x"(splat(0.5F).raw));
  return guess * step;
}

PLUCK_ALWAYS_INLINE Vec<float> vfloor(Vec<float> v) { return {_mm256_floor_ps(v.raw)}; }
PLUCK_ALWAYS_INLINE Vec<float> vceil(Vec<float> v) { return {_mm256_ceil_ps(v.raw)}; }
PLUCK_ALWAYS_INLINE Vec<float> vnearest(Vec<float> v) {
  return {_mm256_round_ps(v.raw, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC)};
}

// clang-format off
#include "platform/vector/float/float_masks.isa.h"
#include "platform/vector/float/float_lanes.isa.h"
// clang-format on

}  // namespace pluck::detail::avx2
PLUCK_END_AVX2
