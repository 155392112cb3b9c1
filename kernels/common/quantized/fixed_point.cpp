// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/quantized/fixed_point.h"

#include "kernels/common/float_bits.h"

namespace pluck::detail {
namespace {

// `(bits + remainder / divisor) * 2^(shift - 32)`, where the top one of `bits` is set.
struct Quotient {
  uint32_t bits;
  uint32_t remainder;
  uint32_t divisor;
  int shift;
};

// The significand of the dividend is `high * 2^32 + low`, and 2^39 to 2^40 times the divisor's.
PLUCK_FAST_INLINE Quotient divide(uint32_t high, uint32_t low, uint32_t divisor, int shift) {
  Quotient quotient{0, 0, divisor, shift};
  // Long division in bytes, which beside a divisor of 24 bits needs only 32.
  PLUCK_UNROLL(4)
  for (int byte = 0; byte < 4; ++byte, low <<= 8) {
    quotient.bits = quotient.bits << 8 | high / divisor;
    quotient.remainder = high % divisor;
    high = quotient.remainder << 8 | low >> 24;
  }
  return quotient;
}

PLUCK_FAST_INLINE Quotient ratio(float dividend, float divisor, int exponent) {
  const int is_less = significand_of(dividend) < significand_of(divisor) ? 1 : 0;
  return divide(significand_of(dividend) << (7 + is_less), 0, significand_of(divisor),
                exponent_of(dividend) - exponent_of(divisor) + exponent + 1 - is_less);
}

// Rounding may have taken `fraction` to 2^31.
Multiplier normalized(uint32_t fraction, int shift) {
  const uint32_t carry = fraction >> 31;
  shift += static_cast<int>(carry);
  if (shift < -31) return {0, 0};
  return {static_cast<int32_t>(fraction >> carry), shift};
}

// An f64 holds the dividend, and 21 more bits of the quotient. Rounding to those may reach a tie of
// the 31 that are kept, which then goes up.
PLUCK_FAST_INLINE Multiplier by_way_of_f64(const Quotient& quotient) {
  const bool reaches_tie = quotient.divisor - quotient.remainder <= quotient.divisor >> 22;
  return normalized((quotient.bits >> 1) + ((quotient.bits & 1U) | uint32_t{reaches_tie}),
                    quotient.shift);
}

}  // namespace

Multiplier product_multiplier(float a, float b, float divisor, int exponent) {
  int shift = exponent_of(a) + exponent_of(b) - exponent_of(divisor) + exponent + 2;
  uint64_t dividend = uint64_t{significand_of(a)} * significand_of(b) << 15;
  for (; dividend >> 39 < significand_of(divisor); dividend *= 2) --shift;
  return by_way_of_f64(divide(static_cast<uint32_t>(dividend >> 32),
                              static_cast<uint32_t>(dividend), significand_of(divisor), shift));
}

Multiplier ratio_multiplier(float dividend, float divisor, int exponent) {
  return by_way_of_f64(ratio(dividend, divisor, exponent));
}

Multiplier f32_ratio_multiplier(float dividend, float divisor, int exponent) {
  const Quotient quotient = ratio(dividend, divisor, exponent);
  // A quotient of two f32 never lies halfway between two others.
  return normalized(((quotient.bits >> 7) + 1) >> 1 << 7, quotient.shift);
}

}  // namespace pluck::detail
