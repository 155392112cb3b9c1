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
