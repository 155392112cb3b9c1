// SPDX-License-Identifier: Apache-2.0
#include "board.h"

#define REGISTER(address) (*(volatile uint32_t*)(address))

#ifdef PLUCK_BOARD_DWT

#define DEMCR REGISTER(0xE000EDFC)
#define DWT_CONTROL REGISTER(0xE0001000)
#define DWT_CYCLES REGISTER(0xE0001004)
#define DWT_LOCK REGISTER(0xE0001FB0)

void board_timer_start(void) {
  DEMCR |= 1u << 24;      // TRCENA
  DWT_LOCK = 0xC5ACCE55;  // Cortex-M7 ignores writes to the DWT until it has this key
  DWT_CONTROL |= 1u;      // CYCCNTENA
  DWT_CYCLES = 0;
}

uint64_t board_timer_stop(void) { return DWT_CYCLES; }
const char* board_timer_unit(void) { return "cycles"; }

#else

#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define SYSTICK_VALUE REGISTER(0xE000E018)

enum { kPeriod = 1 << 24, kEnableWithInterrupt = 7, kNanosecondsPerInstruction = 256 };

static volatile uint32_t wraps;

void SysTick_Handler(void) { ++wraps; }

void board_timer_start(void) {
  SYSTICK_CONTROL = 0;
  SYSTICK_RELOAD = kPeriod - 1;
  SYSTICK_VALUE = 0;
  wraps = 0;
  SYSTICK_CONTROL = kEnableWithInterrupt;
}

uint64_t board_timer_stop(void) {
  uint32_t periods, value;
  do {
    periods = wraps;
    value = SYSTICK_VALUE;
  } while (periods != wraps);
  SYSTICK_CONTROL = 0;
  const uint64_t ticks = (uint64_t)periods * kPeriod + (kPeriod - value) % kPeriod;
  const uint32_t ticks_per_1000 = kNanosecondsPerInstruction * PLUCK_BOARD_MHZ;
  return (ticks * 1000 + ticks_per_1000 / 2) / ticks_per_1000;
}

const char* board_timer_unit(void) { return "instructions"; }

#endif
