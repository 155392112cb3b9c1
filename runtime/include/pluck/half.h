// 16-bit floats as storage types. Conversions use integers only, so they are the same on every
// core and in every FPU mode.
#pragma once

#include <cstdint>

namespace pluck {

/// An IEEE 754 binary16 number.
struct Half {
  std::uint16_t bits;

  /// The nearest value, ties to even. Too large gives infinity; a NaN stays a NaN.
  static Half from_float(float value);
  /// The exact value.
  float to_float() const;
};

/// A bfloat16 number: the upper half of a float.
struct BFloat16 {
  std::uint16_t bits;

  /// The nearest value, ties to even. Too large gives infinity; a NaN stays a NaN.
  static BFloat16 from_float(float value);
  /// The exact value.
  float to_float() const;
};

}  // namespace pluck
