// SPDX-License-Identifier: Apache-2.0
// The operations of float_ops.h for AArch64.
#pragma once

namespace pluck::detail {

template <>
inline constexpr bool kFuses<baseline::Vec<float>> = true;

namespace baseline {

PLUCK_ALWAYS_INLINE float32x4_t floats(Vec<float> v) { return native<float32x4_t>(v); }

PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, Vec<float> b, Vec<float> c) {
  return from_native<float>(vfmaq_f32(floats(c), floats(a), floats(b)));
}

PLUCK_ALWAYS_INLINE Vec<float> vsqrt(Vec<float> v) {
  return from_native<float>(vsqrtq_f32(floats(v)));
}

PLUCK_ALWAYS_INLINE Vec<float> vrsqrt(Vec<float> v) { return vdivide(splat(1.0F), vsqrt(v)); }

PLUCK_ALWAYS_INLINE Vec<float> vfloor(Vec<float> v) {
  return from_native<float>(vrndmq_f32(floats(v)));
}
PLUCK_ALWAYS_INLINE Vec<float> vceil(Vec<float> v) {
  return from_native<float>(vrndpq_f32(floats(v)));
}
PLUCK_ALWAYS_INLINE Vec<float> vnearest(Vec<float> v) {
  return from_native<float>(vrndnq_f32(floats(v)));
}

PLUCK_ALWAYS_INLINE Vec<float> vlimit_below(Vec<float> v, float low) {
  return from_native<float>(vmaxq_f32(floats(v), vdupq_n_f32(low)));
}
PLUCK_ALWAYS_INLINE Vec<float> vlimit_above(Vec<float> v, float high) {
  return from_native<float>(vminq_f32(floats(v), vdupq_n_f32(high)));
}

// clang-format off
#include "platform/vector/float/float_masks.isa.h"
#include "platform/vector/float/float_lanes.isa.h"
// clang-format on

}  // namespace baseline
}  // namespace pluck::detail
