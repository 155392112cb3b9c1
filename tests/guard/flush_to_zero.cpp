// SPDX-License-Identifier: Apache-2.0
#include <cstdint>

#include "tests/guard/machine.h"

namespace pluck::test::machine {

void set_flush_to_zero(bool on) {
#if defined(__aarch64__)
  constexpr std::uint64_t kFlush = 1 << 24 | 1 << 19;  // FZ and FZ16
  std::uint64_t mode = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  mode = on ? mode | kFlush : mode & ~kFlush;
  __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#elif defined(__arm__)
  constexpr std::uint32_t kFlush = 1 << 24 | 1 << 19;
  std::uint32_t mode = 0;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(mode));
  mode = on ? mode | kFlush : mode & ~kFlush;
  __asm__ volatile("vmsr fpscr, %0" : : "r"(mode) : "memory");
#elif defined(__riscv)
  static_cast<void>(on);  // There is no such mode.
#else
  constexpr std::uint32_t kFlush = 1 << 15 | 1 << 6;  // FTZ and DAZ
  std::uint32_t mode = 0;
  __asm__ volatile("stmxcsr %0" : "=m"(mode));
  mode = on ? mode | kFlush : mode & ~kFlush;
  __asm__ volatile("ldmxcsr %0" : : "m"(mode) : "memory");
#endif
}

}  // namespace pluck::test::machine
