// SPDX-License-Identifier: Apache-2.0
// The operations of float_ops.h for SSE2, which neither fuses nor rounds to whole floats.
#pragma once

namespace pluck::detail::baseline {

PLUCK_ALWAYS_INLINE Vec<float> vfma(Vec<float> a, Vec<float> b, Vec<float> c) { return a * b + c; }

// -ffast-math would approximate the root, and swap the operands on which a NaN depends.
PLUCK_ALWAYS_INLINE Vec<float> vsqrt(Vec<float> v) {
  __asm__("sqrtps %0, %0" : "+x"(v.raw));
  return v;
}
PLUCK_ALWAYS_INLINE Vec<float> vlimit_below(Vec<float> v, float low) {
  Vec<float> result = splat(low);
  __asm__("maxps {%1, %0|%0, %1}" : "+x"(result.raw) : "x"(v.raw));
  return result;
}
PLUCK_ALWAYS_INLINE Vec<float> vlimit_above(Vec<float> v, float high) {
  Vec<float> result = splat(high);
  __asm__("minps {%1, %0|%0, %1}" : "+x"(result.raw) : "x"(v.raw));
  return result;
}

// clang-format off
#include "platform/vector/float/float_masks.isa.h"
#include "platform/vector/float/float_lanes.isa.h"
// clang-format on

PLUCK_ALWAYS_INLINE Vec<float> vrsqrt(Vec<float> v) { return vdivide(splat(1.0F), vsqrt(v)); }

// From 2^23 on floats are whole, so adding that rounds.
PLUCK_ALWAYS_INLINE Vec<float> vnearest(Vec<float> v) {
  const auto bits = vcast<int32_t>(v);
  const auto whole = vcast<int32_t>(vopaque(vmagnitude(v) + 0x1p23F) - 0x1p23F);
  return vcast<float>(select_greater(splat(power_of_two_bits(23)), bits & INT32_MAX,
                                     whole | (bits & INT32_MIN), bits));
}

PLUCK_ALWAYS_INLINE Vec<float> vfloor(Vec<float> v) {
  const Vec<float> whole = vnearest(v);
  return {whole.raw > v.raw ? whole.raw - 1 : whole.raw};
}

PLUCK_ALWAYS_INLINE Vec<float> vceil(Vec<float> v) {
  const auto floor_of_negated = vfloor(vcast<float>(vcast<int32_t>(v) ^ INT32_MIN));
  return vcast<float>(vcast<int32_t>(floor_of_negated) ^ INT32_MIN);
}

}  // namespace pluck::detail::baseline
