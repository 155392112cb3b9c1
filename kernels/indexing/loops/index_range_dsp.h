// SPDX-License-Identifier: Apache-2.0
// The loops of `all_at_most` for cores with Arm's DSP instructions and no vectors.
#pragma once

#include "platform/vector/word.h"

namespace pluck::detail {

// Tests a positive number of groups of eight lanes, from an aligned word.
template <class Lane>
PLUCK_ALWAYS_INLINE bool words_at_most(const Byte* from, const Byte* end, Word even, Word odd) {
  if constexpr (sizeof(Lane) == 4) {
    // A comparison that fails turns the rest of the chain off, so eight need only one branch.
    Word within = 0;
    __asm__(
        "1:\tldmia %[from]!, {r3, r4, r5, r6}\n\t"
        "cmp r3, %[even]\n\t"
        "ittt ls\n\tcmpls r4, %[odd]\n\tcmpls r5, %[even]\n\tcmpls r6, %[odd]\n\t"
        "ldmia %[from]!, {r3, r4, r5, r6}\n\t"
        "itttt ls\n\tcmpls r3, %[even]\n\tcmpls r4, %[odd]\n\tcmpls r5, %[even]\n\tcmpls r6, "
        "%[odd]\n\t"
        "bhi 2f\n\t"
        "cmp %[from], %[end]\n\t"
        "bne 1b\n\t"
        "movs %[within], #1\n"
        "2:"
        : [from] "+&r"(from), [within] "+&r"(within)
        : [end] "r"(end), [even] "r"(even), [odd] "r"(odd)
        : "r3", "r4", "r5", "r6", "cc", "memory");
    return within != 0;
  } else {
    const Word pair = even | odd << (8 * sizeof(Lane));
    const Word bounds = sizeof(Lane) == 1 ? repeat<std::uint16_t>(pair) : pair;
    Word excess = 0;
    do {
      PLUCK_UNROLL(4)
      for (std::size_t i = 0; i < 8 * sizeof(Lane); i += sizeof(Word)) {
        excess |= word_excess<Lane>(load<Word>(from + i), bounds);
      }
      from += 8 * sizeof(Lane);
      keep_in_register(from);
    } while (from != end);
    return excess == 0;
  }
}

}  // namespace pluck::detail
