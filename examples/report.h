// SPDX-License-Identifier: Apache-2.0
// What the examples of the heads print about a call.
#pragma once

#include <pluck/pluck.h>

#include <cstdio>

#include "board.h"

inline void print_failure(const pluck::KernelContext& ctx) {
  char message[128];
  pluck::format_failure(ctx.failure(), message, sizeof message);
  std::printf("%s\n", message);
}

// Runs `step`, and prints its cost or why it was refused. Returns whether it succeeded.
template <class Step>
bool report(const char* description, const pluck::KernelContext& ctx, Step step) {
  board_timer_start();
  step();
  const auto cost = static_cast<unsigned long>(board_timer_stop());
  if (ctx.ok()) {
    std::printf("%s: %lu %s\n", description, cost, board_timer_unit());
  } else {
    print_failure(ctx);
  }
  return ctx.ok();
}

inline int percent(float fraction) { return (static_cast<int>(fraction * 200) + 1) / 2; }
