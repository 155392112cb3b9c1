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
  } else if constexpr (kWords == 1) {
    store(to, load<std::uint32_t>(from));
  } else {
    __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4),
                     sizeof(std::uint32_t) * kWords);
  }
  to += sizeof(std::uint32_t) * kWords;
  from += sizeof(std::uint32_t) * kWords;
}

}  // namespace pluck::detail

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#include "kernels/layout/loops/copy_words_arm.h"
#endif
