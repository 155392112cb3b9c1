// SPDX-License-Identifier: Apache-2.0
// Tests on f32 values by their bits, which hold under -ffast-math and flush-to-zero, and cost
// little without an FPU.
#pragma once

#include "platform/vector/lane_types.h"

// Keeps a product, or a vector of them, from fusing with the addition that follows. That would make
// results differ between targets in a build that lacks -ffp-contract=off.
#if defined(__ARM_FEATURE_FMA) || defined(__FMA__) || defined(__FP_FAST_FMAF)
#define PLUCK_ROUND_NOW(product) __asm__("" : "+" PLUCK_FLOAT_REGISTER(product))
#else
#define PLUCK_ROUND_NOW(product) static_cast<void>(product)
#endif

namespace pluck::detail {

inline constexpr std::int32_t kOneBits = power_of_two_bits(0);
inline constexpr std::int32_t kNanBits = kInfinityBits | 0x400000;

inline constexpr float kLn2 = 0.69314718F;
inline constexpr float kLog2E = 1.44269504F;

PLUCK_ALWAYS_INLINE std::int32_t bits_of(float value) { return bit_cast<std::int32_t>(value); }

PLUCK_ALWAYS_INLINE float rounded(float product) {
  PLUCK_ROUND_NOW(product);
  return product;
}

PLUCK_ALWAYS_INLINE bool is_nan(float value) {
  return (bits_of(value) & INT32_MAX) > kInfinityBits;
}

PLUCK_ALWAYS_INLINE bool is_finite(float value) {
  return (bits_of(value) & INT32_MAX) < kInfinityBits;
}

PLUCK_ALWAYS_INLINE bool is_zero(float value) { return (bits_of(value) & INT32_MAX) == 0; }

// Whether `value` is positive, finite and not subnormal.
PLUCK_ALWAYS_INLINE bool is_scale(float value) {
  return bits_of(value) >= power_of_two_bits(-126) && bits_of(value) < kInfinityBits;
}

// Whether `value` lies in [0, 1].
PLUCK_ALWAYS_INLINE bool is_fraction(float value) {
  return is_zero(value) || (bits_of(value) > 0 && bits_of(value) <= kOneBits);
}

}  // namespace pluck::detail
