// SPDX-License-Identifier: Apache-2.0
// TensorFlow Lite Micro's fixed-point arithmetic, written naively for the references.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

namespace pluck::test {

/// `fraction * 2^(shift - 31)`.
struct TflmMultiplier {
  std::int64_t fraction = 0;
  int shift = 0;
};

/// `QuantizeMultiplier`, for a finite number that is not negative.
inline TflmMultiplier tflm_multiplier(double real) {
  int shift = 0;
  auto fraction = static_cast<std::int64_t>(std::round(std::ldexp(std::frexp(real, &shift), 31)));
  if (fraction == std::int64_t{1} << 31) {
    fraction /= 2;
    ++shift;
  }
  return shift < -31 ? TflmMultiplier{} : TflmMultiplier{fraction, shift};
}

/// `SaturatingRoundingDoublingHighMul` of two i32 values.
inline std::int64_t tflm_multiply_high(std::int64_t a, std::int64_t b) {
  if (a == INT32_MIN && b == INT32_MIN) return INT32_MAX;
  const std::int64_t half = std::int64_t{1} << 30;
  return (a * b + (a * b >= 0 ? half : 1 - half)) / (2 * half);
}

/// `RoundingDivideByPOT`: half away from zero.
inline std::int64_t tflm_rounding_shift(std::int64_t x, int bits) {
  const std::int64_t divisor = std::int64_t{1} << bits;
  return (x + (x < 0 ? -divisor : divisor) / 2) / divisor;
}

/// `MultiplyByQuantizedMultiplier` of an i32 value, or nothing where its left shift overflows.
inline std::optional<std::int64_t> tflm_rescale(std::int64_t x, TflmMultiplier multiplier) {
  if (multiplier.shift <= 0) {
    return tflm_rounding_shift(tflm_multiply_high(x, multiplier.fraction), -multiplier.shift);
  }
  if (multiplier.shift > 30) return std::nullopt;
  const std::int64_t shifted = x * (std::int64_t{1} << multiplier.shift);
  if (shifted < INT32_MIN || shifted > INT32_MAX) return std::nullopt;
  return tflm_multiply_high(shifted, multiplier.fraction);
}

}  // namespace pluck::test
