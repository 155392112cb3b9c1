// SPDX-License-Identifier: Apache-2.0
// Uses all that the start-up code provides: constructors, exit handlers, the heap, stdio, an
// exception handler of the program's own, and Helium.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#if defined(__ARM_FEATURE_MVE)
#include <arm_mve.h>
#endif

namespace {

volatile int steps = 0;

struct Lifetime {
  Lifetime() { steps = steps + 1; }
  ~Lifetime() { std::_Exit(steps == 3 ? 0 : 1); }
} lifetime;

}  // namespace

extern "C" void SVC_Handler() { steps = steps + 1; }

int main() {
#if defined(__riscv)
  steps = steps + 1;  // That board has no handlers to replace.
#else
  __asm__ volatile("svc 0" ::: "memory");
#endif
  auto* volatile bytes = static_cast<std::uint8_t*>(std::calloc(16, 1));
  bytes[5] = 1;
#if defined(__ARM_FEATURE_MVE)
  steps = steps + static_cast<int>(vaddvq_u8(vld1q_u8(bytes)));
#else
  steps = steps + bytes[5];
#endif
  std::printf("%d steps\n", steps);
  return 1;  // Only the destructor can pass the test.
}
