// SPDX-License-Identifier: Apache-2.0
// A counted loop, unrolled unless size comes first.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

// Calls `step()` `count` times, `kGroup` in a turn.
template <int kGroup, class Step>
PLUCK_ALWAYS_INLINE void repeat_step(std::size_t count, Step step) {
  if constexpr (kGroup > 1 && !kPreferSize) {
    for (std::size_t turns = count / kGroup; turns != 0; --turns) {
      PLUCK_UNROLL(8)
      for (int i = 0; i < kGroup; ++i) step();
    }
    count %= kGroup;
  }
  PLUCK_NO_UNROLL
  for (; count != 0; --count) step();
}

}  // namespace pluck::detail
