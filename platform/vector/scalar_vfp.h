// SPDX-License-Identifier: Apache-2.0
// From float to integer on a 32-bit Arm FPU, which saturates and turns NaN into 0 by itself;
// and its comparison, which -ffast-math cannot change.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

PLUCK_ALWAYS_INLINE std::int32_t truncate_saturated(float value) {
  __asm__("vcvt.s32.f32 %0, %0" : "+t"(value));
  return bit_cast<std::int32_t>(value);
}

PLUCK_ALWAYS_INLINE std::int32_t round_saturated(float value) {
  __asm__("vcvtr.s32.f32 %0, %0" : "+t"(value));
  return bit_cast<std::int32_t>(value);
}

#define PLUCK_HAS_FPU_ORDER 1

// 2 if a < b, 1 if they are equal, and otherwise 0, for a NaN too.
PLUCK_ALWAYS_INLINE std::uint32_t fpu_order(float a, float b) {
  std::uint32_t status = 0;
  __asm__("vcmp.f32 %1, %2\n\tvmrs %0, fpscr" : "=r"(status) : "t"(a), "t"(b) : "cc");
  return status >> 30;
}

// If so, `fpu_order` takes all subnormals for zero.
PLUCK_ALWAYS_INLINE bool fpu_flushes_to_zero() {
  std::uint32_t status = 0;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(status));
  return (status & 1U << 24) != 0;
}

}  // namespace pluck::detail
