// SPDX-License-Identifier: Apache-2.0
// Makes the access that alignment.c or alignment_riscv.c must stop.
#include <stdint.h>

int main(void) {
  static uint32_t words[8];
#if defined(__riscv)
  __asm__ volatile("lw t0, 2(%0)" : : "r"(words) : "t0", "memory");
#else
  __asm__ volatile("vldrw.u32 q0, [%0]" : : "r"((const char*)words + 2) : "q0", "memory");
#endif
  return 0;
}
