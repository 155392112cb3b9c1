// SPDX-License-Identifier: Apache-2.0
// Integers as floats.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

template <class Integer>
PLUCK_ALWAYS_INLINE float to_float(Integer value) {
  auto real = static_cast<float>(value);
#if defined(__ARM_FEATURE_MVE) && defined(__ARM_FP)
  // For Helium, binutils 2.40 cannot assemble the conditional `vcvtne` that GCC may make of this.
  __asm__ volatile("" : "+t"(real));
#endif
  return real;
}

}  // namespace pluck::detail
