// SPDX-License-Identifier: Apache-2.0
// Turns "the key is at least this" into a test of an element's raw bits, which costs a scan two or
// three operations where making the key would cost seven.
#pragma once

#include "kernels/common/keys/order_keys.h"

namespace pluck::detail {

// Passes the bits from `low` to `low + span`, wrapping around, and those over `above`. It may also
// pass a NaN whose key is too low, so a hit is only a candidate.
template <class Bits>
struct Screen {
  Bits low;
  Bits span;
  Bits above;

  bool passes(Bits bits) const { return static_cast<Bits>(bits - low) <= span || bits > above; }
};

// A byte passes if it is at least `least` once flipped, which words and vectors test more cheaply.
template <>
struct Screen<std::uint8_t> {
  std::uint8_t flip;
  std::uint8_t least;

  bool passes(std::uint8_t bits) const { return (bits ^ flip) >= least; }
};

// The keys and screens of all dtypes of one width, so that a scan exists once for each width.
template <class Bits>
class KeyCoding {
 public:
  KeyCoding(Dtype dtype, Order order)
      : integers_(dtype, order), floats_(dtype, order), is_float_(is_floating(dtype)) {}

  Bits key(Bits bits) const { return is_float() ? floats_(bits) : integers_(bits); }

  Screen<Bits> screen(Bits least) const {
    if (!is_float()) {
      const bool reversed = (integers_.flip & 1U) != 0;
      return {integers_(reversed ? kAll : least), static_cast<Bits>(~least), kAll};
    }
    const Bits infinity = floats_.infinity;
    const auto minus_infinity = static_cast<Bits>(kSign + infinity);
    const bool greatest_first = floats_.flip == 0;
    if (least > kSign) {
      const Bits magnitude = lesser(static_cast<Bits>(least - kSign), infinity);
      if (!greatest_first) return between(static_cast<Bits>(kSign + magnitude), minus_infinity);
      const Bits low = lesser(static_cast<Bits>(least - kSign), static_cast<Bits>(infinity + 1));
      return {low, static_cast<Bits>(kSign - 1 - low), minus_infinity};
    }
    const Bits magnitude = lesser(static_cast<Bits>(kSign - least), infinity);
    if (!greatest_first) return between(kSign, least == 0 ? kSign - 1 : magnitude);
    return between(static_cast<Bits>(minus_infinity + 1), static_cast<Bits>(kSign + magnitude));
  }

 private:
  static constexpr Bits kSign = kSignBit<Bits>;
  static constexpr Bits kAll = kAllBits<Bits>;

  bool is_float() const {
    return kHasWidth<sizeof(Bits), kBuiltFloats> &&
           (!kHasWidth<sizeof(Bits), kBuiltIntegers> || is_float_);
  }
  static Screen<Bits> between(Bits low, Bits high) {
    return {low, static_cast<Bits>(high - low), kAll};
  }

  IntegerKeys<Bits> integers_;
  FloatKeys<Bits> floats_;
  bool is_float_;
};

template <>
class KeyCoding<std::uint8_t> {
 public:
  using Bits = std::uint8_t;

  KeyCoding(Dtype dtype, Order order)
      : integers_(dtype, order), is_bool_(dtype == Dtype::boolean) {}

  Bits key(Bits bits) const {
    return is_bool() ? static_cast<Bits>((bits != 0 ? 1 : 0) ^ (integers_.flip & 1))
                     : integers_(bits);
  }

  Screen<Bits> screen(Bits least) const {
    // Least first, the only bool with a key over 0 is the byte 0.
    const bool only_zero = is_bool() && least != 0 && integers_.flip != 0;
    return {integers_.flip, only_zero ? kAllBits<Bits> : least};
  }

  bool is_bool() const { return is_built(Dtype::boolean) && is_bool_; }

 private:
  IntegerKeys<Bits> integers_;
  bool is_bool_;
};

}  // namespace pluck::detail
