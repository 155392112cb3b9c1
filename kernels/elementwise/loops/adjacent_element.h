// SPDX-License-Identifier: Apache-2.0
// A `double` attribute as an element, at little cost for the usual values.
#pragma once

#include "kernels/common/exact_number.h"
#include "platform/vector/lane_types.h"

namespace pluck::detail {

// An element next to `value`, with none between them.
inline Rounded adjacent_element(double value, Dtype dtype) {
  // The usual thresholds just lose their low bits: normal f32s, and what an i8 would hold.
  const auto bits = bit_cast<std::uint64_t>(value);
  const auto high = static_cast<std::uint32_t>(bits >> 32);
  const auto low = static_cast<std::uint32_t>(bits);
  const int exponent = static_cast<int>(high >> 20 & 0x7FF) - 1023;
  if ((high << 1 | low) == 0) return {0, 0};
  if (dtype == Dtype::f32 && exponent >= -126 && exponent <= 127) {
    const auto magnitude =
        static_cast<std::uint32_t>(power_of_two_bits(exponent)) | high << 12 >> 9 | low >> 29;
    return {(high & 0x80000000U) | magnitude, low << 3 != 0 ? -1 : 0};
  }
  if (exponent < 7 && (high >> 31 != 0 ? is_signed_integer(dtype) : is_integer(dtype))) {
    if (exponent < 0) return {0, -1};
    const std::uint64_t whole = (high << 11 | 0x80000000U) >> (31 - exponent);
    return {high >> 31 != 0 ? 0 - whole : whole, (high << (12 + exponent) | low) != 0 ? -1 : 0};
  }
  return round_to(exact_number(bits, Dtype::f64), dtype);
}

}  // namespace pluck::detail
