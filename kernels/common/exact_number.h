// SPDX-License-Identifier: Apache-2.0
// The value of an element of any dtype, and its conversion to any other, in integer arithmetic. It
// serves the pairs that f32 cannot carry, and keeps double-precision helpers out of firmware.
#pragma once

#include <pluck/dtype.h>

#include "platform/compiler.h"

namespace pluck::detail {

// `significand` * 2^`exponent`. An infinity has an exponent beyond that of every dtype.
struct ExactNumber {
  static constexpr int kInfiniteExponent = 2000;

  std::uint64_t significand;
  int exponent;
  bool negative;
  bool is_nan;
};

// The exponent of the highest bit of a number that is not 0.
inline int leading_exponent(const ExactNumber& number) {
  return number.exponent + 63 - __builtin_clzll(number.significand);
}

// How a float dtype divides its bits.
struct FloatFormat {
  explicit FloatFormat(Dtype dtype)
      : fraction_bits(
            dtype == Dtype::f32 ? 23 : (dtype == Dtype::f64 ? 52 : (dtype == Dtype::f16 ? 10 : 7))),
        sign_shift(8 * static_cast<int>(dtype_size(dtype)) - 1),
        top_exponent((1 << (sign_shift - fraction_bits)) - 1) {}

  // The exponent of the last place of the floats with this exponent field.
  int unit(int biased) const { return biased - top_exponent / 2 - fraction_bits; }

  int fraction_bits;
  int sign_shift;
  int top_exponent;
};

// `bits` are zero-extended.
ExactNumber exact_number(std::uint64_t bits, Dtype dtype);
ExactNumber exact_number_at(const Byte* element, Dtype dtype);

struct Rounded {
  std::uint64_t bits;
  // The sign of the result's magnitude less the number's.
  int excess;
};

// To nearest-even for a float. An integer truncates and saturates, with NaN as 0; so does a bool.
Rounded round_to(const ExactNumber& number, Dtype dtype);

}  // namespace pluck::detail
