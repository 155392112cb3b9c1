// Every threshold and buffer size of the kernels, with its reason. Results never depend on them.
#pragma once

#include <pluck/config.h>

#include <cstddef>

#include "platform/compiler.h"

namespace pluck::detail::tuning {

// The small profile keeps every call within 1,024 bytes of stack on Cortex-M. The large one spends
// some kilobytes, and the flash of the algorithms that need them, for speed on long inputs.
inline constexpr bool kSmallMemory = PLUCK_MEMORY_PROFILE == PLUCK_MEMORY_SMALL;

constexpr std::ptrdiff_t by_profile(std::ptrdiff_t small, std::ptrdiff_t large) {
  return kSmallMemory ? small : large;
}

// Elementwise kernels

// Starting a row costs as much as about six elements, so `map` walks shorter ones the other way.
inline constexpr std::ptrdiff_t kShortMapRow = 6;
// `where` copies a row that has one mask byte, if it is long enough to pay for the call.
inline constexpr std::ptrdiff_t kLeastCopiedRow = 16;
// The f32 values between two steps of a conversion, on the stack. Softmax sums tile by tile, so
// this is the same in both profiles.
inline constexpr std::ptrdiff_t kF32Tile = 32;

}  // namespace pluck::detail::tuning
