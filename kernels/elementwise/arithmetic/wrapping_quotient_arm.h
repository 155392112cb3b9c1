// SPDX-License-Identifier: Apache-2.0
// Arm's division gives the least integer for that over -1, so it needs no test.
#pragma once

#include "platform/compiler.h"

#if defined(__arm__) && defined(__ARM_FEATURE_IDIV)
#define PLUCK_HAS_WRAPPING_DIVISION 1

namespace pluck::detail {

PLUCK_ALWAYS_INLINE std::int32_t divide_wrapping(std::int32_t a, std::int32_t b) {
  std::int32_t quotient = 0;
  __asm__("sdiv %0, %1, %2" : "=r"(quotient) : "r"(a), "r"(b));
  return quotient;
}

}  // namespace pluck::detail
#endif
