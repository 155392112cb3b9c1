// SPDX-License-Identifier: Apache-2.0
// Counts the zeros at either end of a size, which is not 0. On 64-bit Windows a `long` is too short
// to hold one.
#pragma once

#include <cstddef>

#include "platform/compiler.h"

namespace pluck::detail {

inline constexpr int kSizeBits = 8 * static_cast<int>(sizeof(std::size_t));

PLUCK_ALWAYS_INLINE int leading_zeros(std::size_t size) {
  return kSizeBits > 32 ? __builtin_clzll(size) : __builtin_clz(static_cast<unsigned>(size));
}

PLUCK_ALWAYS_INLINE int trailing_zeros(std::size_t size) {
  return kSizeBits > 32 ? __builtin_ctzll(size) : __builtin_ctz(static_cast<unsigned>(size));
}

}  // namespace pluck::detail
