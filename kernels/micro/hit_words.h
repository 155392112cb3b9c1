// Finding and counting the non-zero elements of a dense line a word at a time, without vectors.
#pragma once

#include "kernels/micro/hits.h"
#include "kernels/micro/running_address.h"
#include "platform/vector/word.h"

namespace pluck::detail {

template <class T>
inline constexpr std::ptrdiff_t kWordLanes = kWordBytes / static_cast<std::ptrdiff_t>(sizeof(T));

// The elements that one turn of a loop takes.
template <class T>
inline constexpr std::ptrdiff_t kWordBlock = sizeof(T) == 1 ? 16 : 8;

// Calls `hit(i)` for each non-zero element i of the block at `at`, which is aligned for a word.
// `magnitude` is `magnitude_bits` in every lane.
template <class T, class OnHit>
PLUCK_ALWAYS_INLINE void for_hits_of_block(const Byte* at, Word magnitude, OnHit hit) {
  constexpr auto kLanes = static_cast<unsigned>(kWordLanes<T>);
  PLUCK_UNROLL(8)
  for (unsigned first = 0; first < kWordBlock<T>; first += kLanes) {
    const Word word = load<Word>(at + first * sizeof(T)) & (sizeof(T) == 1 ? ~Word{0} : magnitude);
    if (word == 0) continue;
    if constexpr (sizeof(T) == 4) {
      hit(first);
    } else if constexpr (sizeof(T) == 2) {
      if (word << 16 != 0) hit(first);
      if (word >> 16 != 0) hit(first + 1);
    } else {
      // Shifts set the flags on every core, and need no constant in a register.
      Word low = word << 16;
      if (low != 0) {
        keep_in_register(low);
        if (low << 8 != 0) hit(first);
        if (low >> 24 != 0) hit(first + 1);
      }
      Word high = word >> 16;
      if (high != 0) {
        keep_in_register(high);
        if (high << 24 != 0) hit(first + 2);
        if (high >> 8 != 0) hit(first + 3);
      }
    }
  }
}

// Calls `hit(position + i)` for each non-zero element i of [at, end), in order. Stops after any
// block for which `is_full()`, and returns where it stopped.
template <class T, class OnHit, class IsFull>
PLUCK_ALWAYS_INLINE const Byte* for_hits_of_line(const Byte* at, const Byte* end, Word magnitude,
                                                 unsigned position, OnHit hit, IsFull is_full) {
  constexpr std::ptrdiff_t kBlockBytes = kWordBlock<T> * static_cast<std::ptrdiff_t>(sizeof(T));
  const auto one_element = [&]() PLUCK_INLINE_LAMBDA {
    if ((load<T>(at) & (sizeof(T) == 1 ? ~Word{0} : magnitude)) != 0) hit(position);
    at += sizeof(T);
    ++position;
  };
  if constexpr (sizeof(T) < 4) {
    while (bytes_to_word(at) != 0 && at != end) one_element();
  }
  const Byte* const blocks_end = at + ((end - at) & -kBlockBytes);
  while (at != blocks_end) {
    for_hits_of_block<T>(at, magnitude, [&](unsigned i) PLUCK_INLINE_LAMBDA { hit(position + i); });
    at += kBlockBytes;
    position += kWordBlock<T>;
    keep_in_register(at);
    keep_in_register(position);
    if (is_full()) return at;
  }
  while (at != end) one_element();
  return at;
}

// `HitTest::find` over a dense line.
template <class T>
PLUCK_NOINLINE std::ptrdiff_t find_in_words(HitCursor& cursor, std::ptrdiff_t length,
                                            unsigned position) {
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(T));
  const Hit* const full = cursor.list_full;
  Hit* to = cursor.list_end;
  const Byte* const stop = for_hits_of_line<T>(
      cursor.at, cursor.at + length * kWidth, repeat<T>(magnitude_bits<T>(cursor.dtype)), position,
      [&](unsigned here) PLUCK_INLINE_LAMBDA {
        *to++ = static_cast<Hit>(here);
        keep_in_register(to);
      },
      [&]() PLUCK_INLINE_LAMBDA { return to >= full; });
  cursor.list_end = to;
  return static_cast<std::ptrdiff_t>(static_cast<std::size_t>(stop - cursor.at) / sizeof(T));
}

// 1 in each lane of `word` that is not zero.
template <class T>
PLUCK_ALWAYS_INLINE Word nonzero_lanes(Word word) {
  if constexpr (sizeof(T) == 4) return word != 0 ? 1 : 0;
  return ((((word & ~kTopBits<T>)+~kTopBits<T>) | word) & kTopBits<T>) >> (8 * sizeof(T) - 1);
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
#if defined(PLUCK_ISA_DSP)
    if constexpr (sizeof(T) < 4) sums = repeat<T>(4 * blocks);
#endif
    do {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) {
        const Word word = load<Word>(at + 4 * i) & magnitudes;
#if defined(PLUCK_ISA_DSP)
        if constexpr (sizeof(T) < 4) {
          sums -= word_excess<T>(repeat<T>(1), word);
          continue;
        }
#endif
        if (sizeof(T) == 4 || !PLUCK_MICROCONTROLLER || word != 0) sums += nonzero_lanes<T>(word);
      }
      at += 16;
    } while (at != end);
    hits += static_cast<std::ptrdiff_t>(sums * repeat<T>(1) >> (32 - 8 * sizeof(T)));
  }
  return hits;
}

}  // namespace pluck::detail
