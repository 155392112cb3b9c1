// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/measure.h"

#include <algorithm>
#include <cstdint>

#include "board.h"

namespace pluck::bench {
namespace {

__attribute__((noinline)) double time_calls(Function function, Arguments& arguments, int calls) {
  __asm__ volatile("" : "+r"(function), "+r"(calls));  // The same code times every function.
  board_timer_start();
  for (int i = 0; i < calls; ++i) function(arguments);
  return static_cast<double>(board_timer_stop());
}

}  // namespace

double best_microseconds(Function function, Arguments& arguments, double nanoseconds) {
  constexpr double kLeastSampleNs = 2e4;
  constexpr int kLeastSamples = 7;
  int calls = 1;
  while (time_calls(function, arguments, calls) < kLeastSampleNs) calls *= 2;
  double best = time_calls(function, arguments, calls), spent = best;
  for (int samples = 1; samples < kLeastSamples || spent < nanoseconds; ++samples) {
    const double sample = time_calls(function, arguments, calls);
    best = std::min(best, sample);
    spent += sample;
  }
  return best / calls / 1000;
}

const char* cost_unit() { return kFirmware ? board_timer_unit() : "microseconds"; }

double cost_of(Function function, Arguments& arguments) {
  if (!kFirmware) return best_microseconds(function, arguments, 1e8);
  // In this order, which the cycle estimate relies on.
  const double with_call = time_calls(function, arguments, 1);
  return with_call - time_calls([](Arguments&) {}, arguments, 1);
}

int stack_of([[maybe_unused]] Function function, [[maybe_unused]] Arguments& arguments) {
  int words = 0;
#if (defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M') || __riscv_xlen == 32
  constexpr std::uint32_t kPaint = 0xC5A3E719;
  volatile std::uint32_t* top = nullptr;
#if defined(__riscv)
  __asm__ volatile("mv %0, sp" : "=r"(top) : : "memory");
#else
  __asm__ volatile("mov %0, sp" : "=r"(top) : : "memory");
#endif
  words = 2048;
  for (int i = 1; i <= words; ++i) top[-i] = kPaint;
  function(arguments);
  while (words > 0 && top[-words] == kPaint) --words;
#endif
  return 4 * words;
}

}  // namespace pluck::bench
