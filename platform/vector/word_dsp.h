// SPDX-License-Identifier: Apache-2.0
// Lanes of a word by Arm's DSP instructions. See word.h, which includes this.
#pragma once

namespace pluck::detail {

// A subtraction and the `sel` that reads its flags share one statement, so nothing comes between.
#define PLUCK_SELECT_BY(subtract)                  \
  __asm__(subtract " %0, %1, %2\n\tsel %0, %3, %4" \
          : "=&r"(result)                          \
          : "r"(a), "r"(b), "r"(yes), "r"(no)      \
          : "cc")

// In each lane, `a >= b ? yes : no`. Here `Lane` may be signed too.
template <class Lane>
PLUCK_ALWAYS_INLINE Word select_at_least(Word a, Word b, Word yes, Word no) {
  constexpr bool kSigned = static_cast<Lane>(-1) < 0;
  Word result = 0;
  if constexpr (sizeof(Lane) == 1 && kSigned) PLUCK_SELECT_BY("ssub8");
  if constexpr (sizeof(Lane) == 1 && !kSigned) PLUCK_SELECT_BY("usub8");
  if constexpr (sizeof(Lane) == 2 && kSigned) PLUCK_SELECT_BY("ssub16");
  if constexpr (sizeof(Lane) == 2 && !kSigned) PLUCK_SELECT_BY("usub16");
  return result;
}

#undef PLUCK_SELECT_BY

template <class Lane>
PLUCK_ALWAYS_INLINE Word word_max(Word a, Word b) {
  return select_at_least<Lane>(a, b, a, b);
}

template <class Lane>
PLUCK_ALWAYS_INLINE Word word_min(Word a, Word b) {
  return select_at_least<Lane>(a, b, b, a);
}

// In the lanes where `key` exceeds `best`, sets `best` to it and `best_tag` to `tag`.
template <class Lane>
PLUCK_ALWAYS_INLINE void keep_the_greater(Word& best, Word& best_tag, Word key, Word tag) {
  Word difference = 0;
  __asm__("usub%c5 %2, %0, %3\n\tsel %0, %0, %3\n\tsel %1, %1, %4"
          : "+&r"(best), "+&r"(best_tag), "=&r"(difference)
          : "r"(key), "r"(tag), "n"(8 * sizeof(Lane))
          : "cc");
}

// In each lane, how far `a` exceeds `b`, or 0.
template <class Lane>
PLUCK_ALWAYS_INLINE Word word_excess(Word a, Word b) {
  Word result = 0;
  if constexpr (sizeof(Lane) == 1) __asm__("uqsub8 %0, %1, %2" : "=r"(result) : "r"(a), "r"(b));
  if constexpr (sizeof(Lane) == 2) __asm__("uqsub16 %0, %1, %2" : "=r"(result) : "r"(a), "r"(b));
  return result;
}

// In each lane, `a - b`, wrapping.
template <class Lane>
PLUCK_ALWAYS_INLINE Word word_subtract(Word a, Word b) {
  if constexpr (sizeof(Lane) == 1) __asm__("usub8 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b) : "cc");
  if constexpr (sizeof(Lane) == 2) __asm__("usub16 %0, %1, %2" : "=r"(a) : "r"(a), "r"(b) : "cc");
  return a;
}

}  // namespace pluck::detail
