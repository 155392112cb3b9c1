// Finding and counting the non-zero elements of a dense line a word at a time, without vectors.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/masking/loops/hits.h"
#include "platform/vector/word.h"

namespace pluck::detail {

template <class T>
inline constexpr std::ptrdiff_t kWordLanes = kWordBytes / static_cast<std::ptrdiff_t>(sizeof(T));

// Calls `hit(position + i)` for each non-zero 32-bit element i of [at, end), in order. Stops after
// any eight of them if `is_full()`, and returns where it stopped.
template <class OnHit, class IsFull>
PLUCK_ALWAYS_INLINE const Byte* for_nonzero_words(const Byte* at, const Byte* end, Word magnitude,
                                                  unsigned position, OnHit hit, IsFull is_full) {
  for (const Byte* const blocks_end = at + ((end - at) & -32); at != blocks_end;) {
    PLUCK_UNROLL(8)
    for (unsigned i = 0; i < 8; ++i) {
      if ((load<Word>(at + 4 * i) & magnitude) != 0) hit(position + i);
    }
    at += 32;
    position += 8;
    keep_in_register(at);
    keep_in_register(position);
    if (is_full()) return at;
  }
  for (; at != end; at += 4, ++position) {
    if ((load<Word>(at) & magnitude) != 0) hit(position);
  }
  return at;
}

// Appends `position` to a list.
PLUCK_ALWAYS_INLINE void append_hit(Hit*& to, unsigned position) {
#if PLUCK_THUMB1
  // GCC would keep both the old address and the new one.
  __asm__(".syntax unified\n\tstrh %2, [%0]\n\tadds %0, #2"
          : "+l"(to), "=m"(*to)
          : "l"(position)
          : "cc");
#else
  *to++ = static_cast<Hit>(position);
  keep_in_register(to);
#endif
}

// Appends the non-zero lanes of `word`, the first of which is element `first`.
template <class T>
PLUCK_ALWAYS_INLINE void append_lanes(Hit*& to, Word word, unsigned first) {
  if constexpr (sizeof(T) == 2) {
    if (word << 16 != 0) append_hit(to, first);
    if (word >> 16 != 0) append_hit(to, first + 1);
  } else {
    // Shifts set the flags on every core, and need no constant in a register.
    Word low = word << 16;
    if (low != 0) {
      keep_in_register(low);
      if (low << 8 != 0) append_hit(to, first);
      if (low >> 24 != 0) append_hit(to, first + 1);
    }
    Word high = word >> 16;
    if (high != 0) {
      keep_in_register(high);
      if (high << 24 != 0) append_hit(to, first + 2);
      if (high >> 8 != 0) append_hit(to, first + 3);
    }
  }
}

#if PLUCK_THUMB1
// `append_words` for bytes. With eight registers, GCC spends a third of this loop on moves.
PLUCK_ALWAYS_INLINE void append_bytes(Hit*& to, const Hit* full, const Byte*& at, const Byte* last,
                                      std::uintptr_t origin) {
  Word spare = 0;
  // clang-format off
  __asm__ volatile(
      ".syntax unified\n"
      "   b 8f\n"
      // Pass over pairs of empty words.
      "1: ldmia %[at]!, {r2, r3}\n"
      "   orrs r3, r2\n"
      "   bne 2f\n"
      "   ldmia %[at]!, {r2, r3}\n"
      "   orrs r3, r2\n"
      "   bne 2f\n"
      "   cmp %[at], %[last]\n"
      "   bls 1b\n"
      "   b 9f\n"
      "2: subs %[at], #4\n"
      "   cmp r2, #0\n"
      "   bne 3f\n"
      "   ldmia %[at]!, {r2}\n"
      // r2 is a word with a hit, and r3 the position of its first byte.
      "3: subs r3, %[at], %[origin]\n"
      "   lsls %[spare], r2, #16\n"
      "   beq 5f\n"
      "   lsls %[spare], r2, #24\n"
      "   beq 4f\n"
      "   strh r3, [%[to]]\n"
      "   adds %[to], #2\n"
      "   lsrs %[spare], r2, #8\n"
      "   beq 7f\n"
      "   lsls %[spare], %[spare], #24\n"
      "   beq 5f\n"
      "4: adds %[spare], r3, #1\n"
      "   strh %[spare], [%[to]]\n"
      "   adds %[to], #2\n"
      "   lsrs %[spare], r2, #16\n"
      "   beq 7f\n"
      "5: lsrs r2, r2, #16\n"
      "   lsls %[spare], r2, #24\n"
      "   beq 6f\n"
      "   adds %[spare], r3, #2\n"
      "   strh %[spare], [%[to]]\n"
      "   adds %[to], #2\n"
      "   lsrs r2, r2, #8\n"
      "   beq 7f\n"
      "6: adds r3, #3\n"
      "   strh r3, [%[to]]\n"
      "   adds %[to], #2\n"
      "7: cmp %[to], %[full]\n"
      "   bcs 9f\n"
      "8: cmp %[at], %[last]\n"
      "   bls 1b\n"
      "9:"
      : [at] "+l"(at), [to] "+l"(to), [spare] "=&l"(spare)
      // With a frame pointer the low registers would run out, so `last` takes a high one.
      : [origin] "l"(origin + kWordBytes), [last] "h"(last), [full] "r"(full)
      : "r2", "r3", "cc", "memory");
  // clang-format on
}
#endif

// Appends the non-zero elements from `at`, which is aligned, until the list is full or `at` is past
// `last`, where four words are left. `origin` is the address of position 0.
template <class T>
PLUCK_ALWAYS_INLINE void append_words(Hit*& to, const Hit* full, const Byte*& at, const Byte* last,
                                      std::uintptr_t origin, Word magnitude) {
#if PLUCK_THUMB1
  if constexpr (sizeof(T) == 1) return append_bytes(to, full, at, last, origin);
#endif
  while (at <= last) {
    // All words share one copy of the code for their lanes.
    Word word = 0;
    PLUCK_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
      word = load<Word>(at) & magnitude;
      at += kWordBytes;
      if (!PLUCK_THUMB1) keep_in_register(at);
      if (word != 0) break;
    }
    if (word == 0) continue;
    append_lanes<T>(to, word,
                    static_cast<unsigned>((address_of(at) - origin - kWordBytes) / sizeof(T)));
    if (to >= full) break;
  }
}

// A test's `find` for the non-zero elements of a dense line.
template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t find_in_words(HitCursor& cursor, std::ptrdiff_t length,
                                                 unsigned position) {
  const Word magnitude = repeat<T>(magnitude_bits<T>(cursor.dtype));
  const Hit* const full = cursor.list_full;
  Hit* to = cursor.list_end;
  const Byte* at = cursor.at;
  const Byte* const end = at + static_cast<std::size_t>(length) * sizeof(T);
  if constexpr (sizeof(T) == 4) {
    at = for_nonzero_words(
        at, end, magnitude, position,
        [&](unsigned here) PLUCK_INLINE_LAMBDA { append_hit(to, here); },
        [&]() PLUCK_INLINE_LAMBDA { return to >= full; });
  } else {
    // An element's position follows from its address.
    const std::uintptr_t origin = address_of(at) - position * sizeof(T);
    // The first turn does the elements before the words, and the second those after them.
    for (const Byte* stop = length < 16 ? end : at + bytes_to_word(at);; stop = end) {
      for (; at != stop; at += sizeof(T)) {
        if ((load<T>(at) & magnitude) != 0) {
          append_hit(to, static_cast<unsigned>((address_of(at) - origin) / sizeof(T)));
        }
      }
      if (at == end || to >= full) break;
      append_words<T>(to, full, at, end - 4 * kWordBytes, origin, magnitude);
      if (to >= full) break;
    }
  }
  cursor.list_end = to;
  return static_cast<std::ptrdiff_t>(static_cast<std::size_t>(at - cursor.at) / sizeof(T));
}

// Calls `hit(position + i)` for each element i of [at, end) that `starts_run`, and passes over
// whole words of one value. Stops after any word if `is_full()`, and returns where it stopped.
template <class T, class RunStart, class OnHit, class IsFull>
PLUCK_ALWAYS_INLINE const Byte* for_changes_of_line(const Byte* at, const Byte* end,
                                                    unsigned position, RunStart starts_run,
                                                    OnHit hit, IsFull is_full) {
  const std::uintptr_t origin = address_of(at) - position * sizeof(T);
  while (at != end) {
    std::ptrdiff_t bytes = bytes_to_word(at);
    if (bytes == 0) {
      const Word same = repeat<T>(starts_run.last);
      while (end - at > kWordBytes && load<Word>(at) == same) at += kWordBytes;
      bytes = kWordBytes;
    }
    const Byte* const stop = at + lesser(bytes, end - at);
    do {
      if (starts_run(load<T>(at))) {
        hit(static_cast<unsigned>((address_of(at) - origin) / sizeof(T)));
      }
      at += sizeof(T);
    } while (at != stop);
    if (is_full()) break;
  }
  return at;
}

// A test's `find` for the run starts of a dense line.
template <class T, class RunStart>
PLUCK_ALWAYS_INLINE std::ptrdiff_t find_changes_in_words(HitCursor& cursor, std::ptrdiff_t length,
                                                         unsigned position, RunStart starts_run) {
  Hit* to = cursor.list_end;
  const Byte* const stop = for_changes_of_line<T>(
      cursor.at, cursor.at + static_cast<std::size_t>(length) * sizeof(T), position, starts_run,
      [&](unsigned here) PLUCK_INLINE_LAMBDA { append_hit(to, here); },
      [&]() PLUCK_INLINE_LAMBDA { return to >= cursor.list_full; });
  cursor.list_end = to;
  return static_cast<std::ptrdiff_t>(static_cast<std::size_t>(stop - cursor.at) / sizeof(T));
}

// `sums`, plus 1 in each lane where `word` is not zero. With DSP instructions, narrow lanes get 1
// less than that.
template <class T>
PLUCK_ALWAYS_INLINE Word add_nonzero_lanes(Word sums, Word word) {
  if constexpr (sizeof(T) == 4) {
#if PLUCK_THUMB1
    __asm__(".syntax unified\n\tcmp %1, #1\n\tadcs %0, %2" : "+l"(sums) : "l"(word), "l"(0) : "cc");
    return sums;
#else
    return word != 0 ? sums + 1 : sums;
#endif
  } else {
#if defined(PLUCK_USES_DSP)
    return sums - word_excess<T>(repeat<T>(1), word);
#else
    if (PLUCK_MICROCONTROLLER && word == 0) return sums;
    constexpr Word kLow = ~kTopBits<T>;
    return sums + (((((word & kLow) + kLow) | word) & ~kLow) >> (8 * sizeof(T) - 1));
#endif
  }
}

// The hits in the first elements of a dense line, all but a block at most. Moves `at` and `length`
// past them.
template <class T>
PLUCK_ALWAYS_INLINE std::ptrdiff_t count_in_words(const Byte*& at, std::ptrdiff_t& length,
                                                  T magnitude) {
  constexpr std::size_t kBlock = 4 * kWordLanes<T>;
  std::ptrdiff_t hits = 0;
  for (; sizeof(T) < 4 && length > 0 && bytes_to_word(at) != 0; --length, at += sizeof(T)) {
    hits += (load<T>(at) & magnitude) != 0 ? 1 : 0;
  }
  const Word magnitudes = repeat<T>(magnitude);
  while (static_cast<std::size_t>(length) >= kBlock) {
    // Few enough that the sum of all lanes fits one.
    const std::size_t blocks =
        lesser<std::size_t>(static_cast<std::size_t>(length) / kBlock, sizeof(T) == 1 ? 15 : 4095);
    const Byte* const end = at + 16 * blocks;
    length -= static_cast<std::ptrdiff_t>(blocks * kBlock);
    Word sums = 0;
#if defined(PLUCK_USES_DSP)
    if constexpr (sizeof(T) < 4) sums = repeat<T>(4 * blocks);
#endif
    do {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) {
        sums = add_nonzero_lanes<T>(sums, load<Word>(at + 4 * i) & magnitudes);
        keep_in_register(sums);
      }
      at += 16;
      keep_in_register(at);
    } while (at != end);
    hits += static_cast<std::ptrdiff_t>(sums * repeat<T>(1) >> (32 - 8 * sizeof(T)));
  }
  return hits;
}

}  // namespace pluck::detail
