// SPDX-License-Identifier: Apache-2.0
// Several 8- or 16-bit lanes in one 32-bit register, for cores without vectors: plain arithmetic
// (SWAR) everywhere, and Arm's DSP instructions where they exist. Lane types are unsigned. A word
// must be loaded from an aligned address, since Cortex-M0 faults otherwise.
#pragma once

#include "platform/compiler.h"
#include "platform/target.h"

namespace pluck::detail {

using Word = std::uint32_t;

inline constexpr std::ptrdiff_t kWordBytes = 4;

// Whether kernels should use words: the build has no vectors, and is not forced to be scalar.
#if defined(PLUCK_USES_DSP) || defined(PLUCK_USES_SWAR)
#define PLUCK_HAS_WORDS 1
#else
#define PLUCK_HAS_WORDS 0
#endif

// `lane` in every lane.
template <class Lane>
constexpr Word repeat(Word lane) {
  return lane * (sizeof(Lane) == 1 ? 0x01010101U : sizeof(Lane) == 2 ? 0x00010001U : 1U);
}

// The top bit of every lane.
template <class Lane>
inline constexpr Word kTopBits = repeat<Lane>(Word{1} << (8 * sizeof(Lane) - 1));

// The bytes from `pointer` up to the next aligned word: 0 to 3.
PLUCK_ALWAYS_INLINE std::ptrdiff_t bytes_to_word(const void* pointer) {
  return static_cast<std::ptrdiff_t>((0 - address_of(pointer)) % sizeof(Word));
}

}  // namespace pluck::detail

#if defined(PLUCK_USES_DSP)
#include "platform/vector/word_dsp.h"
#else
#include "platform/vector/word_swar.h"
#endif
