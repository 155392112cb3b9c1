// SPDX-License-Identifier: Apache-2.0
// What the loops of the quantized kernels are written with: multipliers in the form that is fastest
// to apply, and lanes that widen and narrow. Each name takes a `Vec` or a `Scalar`.
//
//   by_halves(v, f)               `f(half)` works out half of the lanes of `v`, at twice their
//                                 width. The results are joined, and saturated to the lanes of `v`.
//   widened<kShift>(half, v)      that half of `v`, shifted left by at most its old width
//   wide_product(half, a, b)      the i32 products of that half of two vectors of i16
//   scale(x, scaler)              of i32 lanes: TFLM's `MultiplyByQuantizedMultiplier`
//   scale(x, requantizer)         likewise, plus a zero point
//
// A scalar has one half, which is always i32. `scale<kNotNegative>` saves a step.
#pragma once

#include "kernels/common/map_loop.h"
#include "kernels/common/quantized/fixed_point.h"

namespace pluck::detail {

inline constexpr bool kNotNegative = true;

// For a multiplier below 1, which may be negative, and numbers in [-2^30, 2^30). Any other gives
// some result.
struct Scaler {
  int32_t fraction;
  int32_t right;
  // The right shift rounds half away from zero: it adds `bias`, and 1 less to a negative number.
  // `sign` is that of the fraction, or 0 if there is no shift to round.
  int32_t bias;
  int32_t sign;
};

PLUCK_FAST_INLINE Scaler scaler_of(Multiplier multiplier) {
  const uint32_t right = (0 - static_cast<uint32_t>(multiplier.shift)) % 32;
  return {multiplier.fraction, static_cast<int32_t>(right),
          static_cast<int32_t>(uint32_t{1} << right >> 1),
          right == 0 ? 0 : (multiplier.fraction >> 31) | 1};
}

constexpr Multiplier negated(Multiplier multiplier) {
  return {-multiplier.fraction, multiplier.shift};
}

// For a positive multiplier from `limited`, and numbers of up to 16 bits and a sign.
struct Requantizer {
  // Its bias includes the zero point.
  Scaler scaler;
  int32_t left;
  int32_t zero_point;
};

// One that gives the same results of `bits` bits, with shifts that a `Requantizer` has room for.
// Beyond them, all numbers but 0 saturate, or all round to 0.
constexpr Multiplier limited(Multiplier multiplier, int bits) {
  const int most = bits == 8 ? 9 : 15;
  if (multiplier.shift > most) return {INT32_MAX, most};
  return {multiplier.fraction, greater<int32_t>(multiplier.shift, -18)};
}

PLUCK_FAST_INLINE Requantizer requantizer_of(Multiplier multiplier, int32_t zero_point) {
  Scaler scaler = scaler_of({multiplier.fraction, lesser<int32_t>(multiplier.shift, 0)});
  scaler.bias = ((Scalar(zero_point) << scaler.right) + scaler.bias).raw;
  return {scaler, greater<int32_t>(multiplier.shift, 0) % 16, zero_point};
}

template <bool kIsHigh>
struct LaneHalf {};

}  // namespace pluck::detail

#if defined(PLUCK_USES_DSP) || (defined(PLUCK_USES_HELIUM) && defined(__ARM_FEATURE_DSP))
#include "kernels/elementwise/quantized/loops/scaler_dsp.h"
#else
namespace pluck::detail {

// `scale` of `doubled / 2`, whose product then lies in the high word.
template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Scalar<int32_t> scale_doubled(Scalar<int32_t> doubled, const Scaler& by) {
  const Scalar high = static_cast<int32_t>((int64_t{doubled.raw} * by.fraction + 0x80000000) >> 32);
  return (high + by.bias + (kIsNotNegative ? 0 : (high >> 31) & -(by.sign & 1))) >> by.right;
}

}  // namespace pluck::detail
#endif

#if defined(PLUCK_USES_HELIUM)
#include "kernels/elementwise/quantized/loops/scaler_helium.h"
#elif defined(PLUCK_USES_NEON)
#include "kernels/elementwise/quantized/loops/scaler_neon.h"
#elif defined(PLUCK_USES_SSE2)
#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/scaler_x86.isa.h"
#include "platform/vector/each_isa.h"
#endif

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/scaler.isa.h"
#include "platform/vector/each_isa.h"
