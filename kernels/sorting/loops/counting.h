// SPDX-License-Identifier: Apache-2.0
// Counting elements by their raw bits, where the work is so little that the loop itself matters.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/common/running_address.h"

namespace pluck::detail {

// Counters may lie in scratch of any declared type.
using Counter __attribute__((may_alias)) = std::ptrdiff_t;

// For a multiple of 8. It is quicker than the memset of a C library for microcontrollers.
inline void clear_counters(Counter* counters, std::ptrdiff_t count) {
  for (const Counter* const end = counters + count; counters != end; counters += 8) {
    PLUCK_UNROLL(8)
    for (int i = 0; i < 8; ++i) counters[i] = 0;
    keep_in_register(counters);
  }
}

template <class Bits, class Visit>
PLUCK_ALWAYS_INLINE void each_element(const KeyRun& run, Visit visit) {
  const Byte* at = run.first;
  std::ptrdiff_t left = run.count;
  const std::ptrdiff_t step = run.step;
  if (!kPreferSize && sizeof(Bits) <= 4 && step == sizeof(Bits)) {
    for (const Byte* const end = at + (left & -4) * step; at != end; at += 4 * sizeof(Bits)) {
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < 4; ++i) visit(load<Bits>(at + i * sizeof(Bits)));
    }
    left &= 3;
  }
  for (; left != 0; --left, at = advanced(at, step)) visit(load<Bits>(at));
}

}  // namespace pluck::detail
