// SPDX-License-Identifier: Apache-2.0
// The hint that a thread is spinning.
#pragma once

namespace pluck::detail {

// Leaves the core's resources to its other hardware thread for a moment.
inline void spin_pause() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__) || (defined(__ARM_ARCH) && __ARM_ARCH >= 7)
  __asm__ volatile("yield");
#endif
}

}  // namespace pluck::detail
