// SPDX-License-Identifier: Apache-2.0
#define _POSIX_C_SOURCE 199309L
#include <time.h>

#include "board.h"

static uint64_t started;

static uint64_t now(void) {
#if defined(__unix__) || defined(__APPLE__)
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
#else
  // Semihosting and Windows: ticks of 10 ms or 1 ms.
  return (uint64_t)clock() * (1000000000u / CLOCKS_PER_SEC);
#endif
}

void board_timer_start(void) { started = now(); }
uint64_t board_timer_stop(void) { return now() - started; }
const char* board_timer_unit(void) { return "ns"; }
