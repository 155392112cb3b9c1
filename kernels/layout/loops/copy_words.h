// SPDX-License-Identifier: Apache-2.0
// Copying a few 32-bit words.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

// Copies `kWords` words, at most four, and moves both addresses past them. Only a superscalar core
// takes addresses that are not aligned for words.
template <int kWords>
PLUCK_ALWAYS_INLINE void copy_words(Byte*& to, const Byte*& from) {
  if constexpr (kSuperscalar) {
    __builtin_memcpy(to, from, sizeof(std::uint32_t) * kWords);
  } else {
    PLUCK_UNROLL(4)
    for (int i = 0; i < 4 * kWords; i += 4) store(to + i, load<std::uint32_t>(from + i));
  }
  to += sizeof(std::uint32_t) * kWords;
  from += sizeof(std::uint32_t) * kWords;
}

}  // namespace pluck::detail

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#include "kernels/layout/loops/copy_words_arm.h"
#endif
