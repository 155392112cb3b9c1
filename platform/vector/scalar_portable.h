// SPDX-License-Identifier: Apache-2.0
// From float to integer, saturating and with NaN as 0, where the language's cast is undefined.
#pragma once

#include "platform/vector/lane_types.h"

#define PLUCK_HAS_FPU_ORDER 0

namespace pluck::detail {

inline std::int32_t truncate_saturated(float value) {
  const auto bits = bit_cast<std::int32_t>(value);
  const std::int32_t magnitude = bits & INT32_MAX;
  if (PLUCK_LIKELY(magnitude < power_of_two_bits(31))) return static_cast<std::int32_t>(value);
  return magnitude > kInfinityBits ? 0 : (bits >> 31) ^ INT32_MAX;
}

inline std::int32_t round_saturated(float value) {
  const auto bits = bit_cast<std::int32_t>(value);
  const std::int32_t magnitude = bits & INT32_MAX;
  if (PLUCK_UNLIKELY(magnitude >= power_of_two_bits(23))) return truncate_saturated(value);
  // From 2^23 on floats are whole, so adding that rounds, and leaves the result in the low bits.
  const std::int32_t whole =
      bit_cast<std::int32_t>(bit_cast<float>(magnitude) + 0x1p23F) - power_of_two_bits(23);
  return (whole ^ (bits >> 31)) - (bits >> 31);
}

}  // namespace pluck::detail
