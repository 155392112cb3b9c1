// SPDX-License-Identifier: Apache-2.0
// The status register of a Cortex-M FPU, for loops that compare floats without testing for NaN and
// read its sticky flags afterwards. Each thread has its own.
#pragma once

#include "platform/compiler.h"

// Not if the compiler was told that there are no NaNs.
#if defined(__ARM_FP) && defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && \
    !__FINITE_MATH_ONLY__
#define PLUCK_COMPARES_WITH_FPU 1
#else
#define PLUCK_COMPARES_WITH_FPU 0
#endif

namespace pluck::detail {

inline constexpr bool kComparesWithFpu = PLUCK_COMPARES_WITH_FPU != 0;

// The flags IOC and IDC, and the mode FZ.
inline constexpr std::uint32_t kInvalidOperation = 1U << 0;
inline constexpr std::uint32_t kFlushedInput = 1U << 7;
inline constexpr std::uint32_t kFlushesToZero = 1U << 24;

#if PLUCK_COMPARES_WITH_FPU
inline std::uint32_t fpu_status() {
  std::uint32_t status = 0;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(status) : : "memory");
  return status;
}

inline void set_fpu_status(std::uint32_t status) {
  __asm__ volatile("vmsr fpscr, %0" : : "r"(status) : "memory");
}
#else
// Never called.
std::uint32_t fpu_status();
void set_fpu_status(std::uint32_t status);
#endif

}  // namespace pluck::detail
