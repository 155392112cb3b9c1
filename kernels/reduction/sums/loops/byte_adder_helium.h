// SPDX-License-Identifier: Apache-2.0
// Adds the bytes of a vector to a running sum, with Helium.
#pragma once

#include "platform/vector/vector.h"

namespace pluck::detail::baseline {

struct ByteAdder {
  using Sums = uint32_t;
  static constexpr bool kTakesSigned = true;

  PLUCK_ALWAYS_INLINE static Sums add(Sums sum, Vec<uint8_t> bytes) {
    return vaddvaq_u8(sum, native(bytes));
  }
  PLUCK_ALWAYS_INLINE static Sums add(Sums sum, Vec<int8_t> bytes) {
    return static_cast<Sums>(vaddvaq_s8(static_cast<int32_t>(sum), native(bytes)));
  }
  PLUCK_ALWAYS_INLINE static uint32_t total(Sums sum) { return sum; }
};

}  // namespace pluck::detail::baseline
