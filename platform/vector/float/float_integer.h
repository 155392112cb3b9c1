// SPDX-License-Identifier: Apache-2.0
// Rounding and square roots on the bits of an f32, for cores that have no instruction for them.
#pragma once

#include "platform/vector/lane_types.h"

namespace pluck::detail {

inline constexpr int32_t kLeastNormalBits = power_of_two_bits(-126);
inline constexpr uint32_t kF32SignBit = 0x80000000;
inline constexpr uint32_t kFractionBits = 0x7FFFFF;

enum class Toward : uint8_t { below, above, nearest };

template <Toward kWay>
PLUCK_ALWAYS_INLINE uint32_t whole_bits(uint32_t bits) {
  const uint32_t exponent = (bits << 1 >> 24) - 127;
  const bool grows = (bits >= kF32SignBit) == (kWay == Toward::below);
  if (exponent < 23) {
    // A carry out of the fraction raises the exponent, as it should.
    const uint32_t fraction = kFractionBits >> exponent;
    if (kWay != Toward::nearest) return (grows ? bits + fraction : bits) & ~fraction;
    return (bits + fraction / 2 + (bits << exponent >> 23 & 1U)) & ~fraction;
  }
  if (static_cast<int32_t>(exponent) > 0) return bits;
  const bool is_one = kWay == Toward::nearest ? bits << 1 > uint32_t{power_of_two_bits(-1)} << 1
                                              : grows && bits << 1 != 0;
  return (bits & kF32SignBit) | (is_one ? uint32_t{power_of_two_bits(0)} : 0);
}

inline uint32_t square_root_bits(uint32_t bits) {
  if (bits << 1 == 0 || bits == kInfinityBits) return bits;
  if (bits > kInfinityBits) return UINT32_MAX;
  auto exponent = static_cast<int32_t>(bits >> 23);
  uint32_t rest = exponent == 0 ? bits << 1 : (bits & kFractionBits) | kLeastNormalBits;
  for (; rest < kLeastNormalBits; rest <<= 1) --exponent;
  rest <<= (exponent & 1) != 0 ? 1 : 2;

  // One digit a turn, and one more to round by: a root is never halfway between two floats.
  uint32_t twice_root = 0;
  for (uint32_t digit = 1U << 24; digit != 0; digit >>= 1, rest <<= 1) {
    if (twice_root + digit > rest) continue;
    rest -= twice_root + digit;
    twice_root += 2 * digit;
  }
  return (static_cast<uint32_t>(exponent + 125) / 2 << 23) + (twice_root + 2) / 4;
}

}  // namespace pluck::detail
