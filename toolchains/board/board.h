// SPDX-License-Identifier: Apache-2.0
// A stopwatch for examples and benchmarks, in C and C++. It counts instructions under QEMU, cycles
// on a real Cortex-M (compile timer_cortex_m.c with PLUCK_BOARD_DWT), and nanoseconds elsewhere.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Sets the count to zero and starts it.
void board_timer_start(void);

// Stops the timer and returns the count, which includes a few instructions of these two calls.
uint64_t board_timer_stop(void);

// What the timer counts: "instructions", "cycles" or "ns".
const char* board_timer_unit(void);

#ifdef __cplusplus
}
#endif
