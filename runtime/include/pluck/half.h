// SPDX-License-Identifier: Apache-2.0
/// @file
/// Storage types for 16-bit floats.
///
/// The conversions use only integer arithmetic, so they give the same results on every core and in
/// every FPU mode.
#pragma once

#include <cstdint>

namespace pluck {

/// An IEEE 754 half-precision (binary16) number: the element type of `Dtype::f16`.
struct Half {
  /// The bit pattern.
  std::uint16_t bits;

  /// Rounds to the nearest value, with ties to even. Overflow gives infinity, and NaN stays NaN.
  static Half from_float(float value);
  /// Converts to `float`, which is exact.
  float to_float() const;
};

/// A bfloat16 number, which is the upper half of a `float`: the element type of `Dtype::bf16`.
struct BFloat16 {
  /// The bit pattern.
  std::uint16_t bits;

  /// Rounds to the nearest value, with ties to even. Overflow gives infinity, and NaN stays NaN.
  static BFloat16 from_float(float value);
  /// Converts to `float`, which is exact.
  float to_float() const;
};

}  // namespace pluck
