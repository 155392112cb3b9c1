#define _POSIX_C_SOURCE 199309L
#include <time.h>

#include "board.h"

static uint64_t started;

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

void board_timer_start(void) { started = now(); }
uint64_t board_timer_stop(void) { return now() - started; }
const char* board_timer_unit(void) { return "ns"; }
