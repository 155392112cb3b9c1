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

#if defined(PLUCK_USES_DSP)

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
  static_assert(sizeof(Lane) == 1);
  Word difference = 0;
  __asm__("usub8 %2, %0, %3\n\tsel %0, %0, %3\n\tsel %1, %1, %4"
          : "+&r"(best), "+&r"(best_tag), "=&r"(difference)
          : "r"(key), "r"(tag)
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

#endif

}  // namespace pluck::detail
