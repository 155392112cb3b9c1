// SPDX-License-Identifier: Apache-2.0
// The instructions that convert vectors of f16, each in the low half of a 32-bit lane. They keep
// its subnormals in any mode. See half_lanes.isa.h.
#pragma once

#include "platform/vector/vector.h"

#if defined(PLUCK_USES_HELIUM) && (__ARM_FEATURE_MVE & 2) != 0
#define PLUCK_CONVERTS_F16_LANES 1
// Binutils 2.40 doubles the numbers of these instructions' registers, so only q0 comes out right.
#define PLUCK_F16_REGISTER "q0"
#define PLUCK_WIDEN_F16 "vcvtb.f32.f16 %q0, %q0"
#define PLUCK_NARROW_F16 "vcvtb.f16.f32 %q0, %q0"
#elif defined(PLUCK_USES_NEON) && defined(__aarch64__)
#define PLUCK_CONVERTS_F16_LANES 1
#define PLUCK_F16_REGISTER "v0"
#define PLUCK_WIDEN_F16 "xtn %0.4h, %0.4s\n\tfcvtl %0.4s, %0.4h"
#define PLUCK_NARROW_F16 "fcvtn %0.4h, %0.4s\n\tuxtl %0.4s, %0.4h"
#endif

#if defined(PLUCK_CONVERTS_F16_LANES)
namespace pluck::detail::baseline {

PLUCK_ALWAYS_INLINE Vec<int32_t> widen_f16_lanes(Vec<int32_t> v) {
  register int32x4_t lanes __asm__(PLUCK_F16_REGISTER) = reinterpret_cast<int32x4_t>(v.raw);
  __asm__(PLUCK_WIDEN_F16 : "+w"(lanes));
  return from_native<int32_t>(lanes);
}

PLUCK_ALWAYS_INLINE Vec<int32_t> narrow_f16_lanes(Vec<int32_t> v) {
  register int32x4_t lanes __asm__(PLUCK_F16_REGISTER) = reinterpret_cast<int32x4_t>(v.raw);
  __asm__(PLUCK_NARROW_F16 : "+w"(lanes));
  return from_native<int32_t>(lanes);
}

}  // namespace pluck::detail::baseline
#endif
