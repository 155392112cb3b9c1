// SPDX-License-Identifier: Apache-2.0
// Conversions between the bits of 16-bit floats and of floats, for inlining into loops.
#pragma once

#include <cstdint>

namespace pluck::detail {

// `value >> shift`, rounded to nearest with ties to even. `shift` lies in [1, 31].
constexpr std::uint32_t shift_right_to_even(std::uint32_t value, unsigned shift) {
  return (value + ((std::uint32_t{1} << (shift - 1)) - 1) + (value >> shift & 1U)) >> shift;
}

constexpr std::uint32_t f16_to_f32_bits(std::uint16_t half) {
  const std::uint32_t sign = static_cast<std::uint32_t>(half & 0x8000U) << 16;
  std::uint32_t magnitude = static_cast<std::uint32_t>(half & 0x7FFFU) << 13;
  constexpr std::uint32_t kExponentOne = 0x00800000;
  if (magnitude >= 31 * kExponentOne) return sign | 0x7F800000U | magnitude;
  if (magnitude == 0) return sign;
  std::uint32_t rebias = (127 - 15) * kExponentOne;
  for (; magnitude < kExponentOne; magnitude <<= 1) rebias -= kExponentOne;
  return sign | (magnitude + rebias);
}

constexpr std::uint16_t f32_to_f16_bits(std::uint32_t single) {
  const std::uint32_t magnitude = single & 0x7FFFFFFFU;
  const std::uint32_t exponent = magnitude >> 23;
  std::uint32_t half = 0;
  if (magnitude > 0x7F800000U) {
    half = 0x7E00U | (magnitude >> 13 & 0x3FFU);
  } else if (exponent >= 127 + 16) {
    half = 0x7C00U;
  } else if (exponent >= 127 - 14) {
    half = shift_right_to_even(magnitude - (std::uint32_t{127 - 15} << 23), 13);
  } else if (exponent >= 127 - 25) {
    half = shift_right_to_even((magnitude & 0x7FFFFFU) | 0x800000U,
                               static_cast<unsigned>(126 - exponent));
  }
  return static_cast<std::uint16_t>((single >> 16 & 0x8000U) | half);
}

constexpr std::uint32_t bf16_to_f32_bits(std::uint16_t half) {
  return static_cast<std::uint32_t>(half) << 16;
}

constexpr std::uint16_t f32_to_bf16_bits(std::uint32_t single) {
  const bool is_nan = (single & 0x7FFFFFFFU) > 0x7F800000U;
  return static_cast<std::uint16_t>(is_nan ? single >> 16 | 0x40U
                                           : shift_right_to_even(single, 16));
}

}  // namespace pluck::detail
