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

}  // namespace pluck::detail::tuning
