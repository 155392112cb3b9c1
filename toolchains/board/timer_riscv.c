// SPDX-License-Identifier: Apache-2.0
#include "board.h"

// -march=rv32imac leaves out the instructions that read a CSR.
#define READ_CSR(name, value)                                                           \
  __asm__ volatile(".option push\n.option arch, +zicsr\ncsrr %0, " name "\n.option pop" \
                   : "=r"(value))

static uint64_t started;

static uint64_t retired_instructions(void) {
  uint32_t high, low, high_after;
  do {
    READ_CSR("minstreth", high);
    READ_CSR("minstret", low);
    READ_CSR("minstreth", high_after);
  } while (high != high_after);
  return (uint64_t)high << 32 | low;
}

void board_timer_start(void) { started = retired_instructions(); }
uint64_t board_timer_stop(void) { return retired_instructions() - started; }
const char* board_timer_unit(void) { return "instructions"; }
