// SPDX-License-Identifier: Apache-2.0
// TensorFlow Lite Micro's fixed-point multipliers, bit for bit, without its double precision.
// fixed_point.isa.h multiplies vectors and scalars by them.
#pragma once

#include "kernels/common/float_bits.h"
#include "platform/vector/scalar.h"

namespace pluck::detail {

// A positive, normal float is `significand * 2^(exponent - 23)`.
inline uint32_t significand_of(float scale) {
  return (static_cast<uint32_t>(bits_of(scale)) & 0x7FFFFFU) | 0x800000U;
}
inline int exponent_of(float scale) { return (bits_of(scale) >> 23) - 127; }

// `fraction * 2^(shift - 31)`. The fraction is at least 2^30 and the shift at least -31, or both
// are 0. The shift may be far above 31.
struct Multiplier {
  int32_t fraction;
  int32_t shift;
};

// TFLM's `QuantizeMultiplier(a * b / divisor * 2^exponent)`, where that is worked out in f64. The
// floats are positive, finite and normal.
Multiplier product_multiplier(float a, float b, float divisor, int exponent = 0);

// Likewise for `dividend / divisor * 2^exponent`.
Multiplier ratio_multiplier(float dividend, float divisor, int exponent = 0);

// Likewise, where the quotient is worked out in f32.
Multiplier f32_ratio_multiplier(float dividend, float divisor, int exponent = 0);

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/common/quantized/fixed_point.isa.h"
#include "platform/vector/each_isa.h"
