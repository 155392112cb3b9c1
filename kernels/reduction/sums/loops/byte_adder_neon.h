// SPDX-License-Identifier: Apache-2.0
// Adds the bytes of a vector to running sums, with NEON.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail::baseline {

struct ByteAdder {
  using Sums = Vec<int32_t>;
  static constexpr bool kTakesSigned = true;

  PLUCK_ALWAYS_INLINE static Sums add(Sums sums, Vec<uint8_t> bytes) {
    return from_native<int32_t>(
        vpadalq_u16(native<uint32x4_t>(sums), vpaddlq_u8(native<uint8x16_t>(bytes))));
  }
  PLUCK_ALWAYS_INLINE static Sums add(Sums sums, Vec<int8_t> bytes) {
    return from_native<int32_t>(
        vpadalq_s16(native<int32x4_t>(sums), vpaddlq_s8(native<int8x16_t>(bytes))));
  }
  PLUCK_ALWAYS_INLINE static uint32_t total(Sums sums) {
    return static_cast<uint32_t>(reduce_sum(sums));
  }
};

}  // namespace pluck::detail::baseline
