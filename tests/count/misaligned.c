// Makes the access that alignment.c must stop.
#include <stdint.h>

int main(void) {
  static uint32_t words[8];
  __asm__ volatile("vldrw.u32 q0, [%0]" : : "r"((const char*)words + 2) : "q0", "memory");
  return 0;
}
