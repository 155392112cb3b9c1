// Searches of 8- and 16-bit integers, a word at a time, for cores without vectors.
#pragma once

#include "kernels/reduction/loops/extreme_leaders.h"
#include "kernels/reduction/loops/extreme_lines.h"
#include "platform/vector/word.h"

namespace pluck::detail::words {

inline constexpr std::ptrdiff_t kBlockBytes = 4 * kWordBytes;

// Below this, the unaligned ends and the first changes of leader outweigh the gain.
inline constexpr std::ptrdiff_t kShortestRowBytes = (PLUCK_THUMB1 ? 8 : 3) * kBlockBytes;

#if defined(PLUCK_USES_DSP)
inline constexpr bool kHasLaneMax = true;

// The greatest key in each lane of a block.
template <class Lane>
PLUCK_ALWAYS_INLINE Word block_max(const Byte* block, Word flips) {
  Word best = load<Word>(block) ^ flips;
  PLUCK_UNROLL(4)
  for (std::ptrdiff_t offset = kWordBytes; offset < kBlockBytes; offset += kWordBytes) {
    best = word_max<Lane>(best, load<Word>(block + offset) ^ flips);
  }
  return best;
}

// Moves `block` on to the first that has a key above `bar`, or to `end`. Gives that key.
template <class Lane>
PLUCK_ALWAYS_INLINE Word find_block_above(const Byte*& block, const Byte* end, std::ptrdiff_t step,
                                          Word flips, Word bar) {
  const Word bars = repeat<Lane>(bar);
  for (; block != end; block = advanced(block, step)) {
    Word best = block_max<Lane>(block, flips);
    if (PLUCK_LIKELY(word_excess<Lane>(best, bars) == 0)) continue;
    best = word_max<Lane>(best, best >> 16);
    if constexpr (sizeof(Lane) == 1) best = word_max<Lane>(best, best >> 8);
    return static_cast<Lane>(best);
  }
  return bar;
}
#else
inline constexpr bool kHasLaneMax = false;

// Moves `block` on to the first that has a key above `bar`, or to `end`. A carry or a borrow spoils
// the next lane only if its own lane is such a key, so neither needs masking.
template <class Lane>
PLUCK_ALWAYS_INLINE Word find_block_above(const Byte*& block, const Byte* end, std::ptrdiff_t step,
                                          Word flips, Word bar) {
  const auto skip_while_clear = [&](Word mask, auto test) PLUCK_INLINE_LAMBDA {
    keep_in_register(mask);
    for (; block != end; block = advanced(block, step)) {
      Word hits = 0;
      PLUCK_UNROLL(4)
      for (std::ptrdiff_t offset = 0; offset < kBlockBytes; offset += kWordBytes) {
        hits = test(hits, load<Word>(block + offset) ^ mask);
        keep_in_register(hits);
      }
      if (PLUCK_UNLIKELY((hits & kTopBits<Lane>) != 0)) return;
    }
  };
  if (bar < kSignBit<Lane>) {
    const Word lift = repeat<Lane>(kSignBit<Lane> - 1 - bar);
    skip_while_clear(flips, [lift](Word hits, Word keys) { return hits | keys | (keys + lift); });
  } else {
    const Word headroom = repeat<Lane>(kAllBits<Lane> - bar);
    skip_while_clear(
        ~flips, [headroom](Word hits, Word gaps) { return hits | ((gaps - headroom) & ~gaps); });
  }
  return bar;
}
#endif

// The winner of a row of at least `kShortestRowBytes`, on a walk from `element` by `step`, which is
// one element either way.
template <class Lane>
PLUCK_ALWAYS_INLINE const Byte* search_row(const Byte* element, std::ptrdiff_t step,
                                           std::ptrdiff_t length, Word flip) {
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(Lane));
  constexpr std::ptrdiff_t kBlockLanes = kBlockBytes / kWidth;
  const Byte* const final = element + (length - 1) * step;
  // No key below the final element's can win. Starting there spares ascending data its updates.
  Word best = greater<Word>(load<Lane>(final) ^ flip, 1) - 1;
  // The walk from here meets the winner before any other element with its key.
  const Byte* near_best = element;
  const auto offer_until = [&](const Byte* stop) PLUCK_INLINE_LAMBDA {
    for (; element != stop; element = advanced(element, step)) {
      const Word key = load<Lane>(element) ^ flip;
      if (PLUCK_LIKELY(key <= best)) continue;
      keep_branch();
      best = key;
      near_best = element;
    }
  };

  // From a block's first element on the walk to its lowest address.
  const std::ptrdiff_t to_block = step > 0 ? 0 : kWidth - kBlockBytes;
  const std::size_t misalignment = address_of(element) + static_cast<std::size_t>(to_block);
  const std::size_t head =
      (step > 0 ? 0 - misalignment : misalignment) % sizeof(Word) / sizeof(Lane);
  offer_until(element + static_cast<std::ptrdiff_t>(head) * step);
  const std::ptrdiff_t block_step = kBlockLanes * step;
  const std::size_t blocks = (static_cast<std::size_t>(length) - head) / kBlockLanes;
  const Byte* block = element + to_block;
  const Byte* const end = advanced(block, static_cast<std::ptrdiff_t>(blocks) * block_step);
  for (;; block = advanced(block, block_step)) {
    best = find_block_above<Lane>(block, end, block_step, repeat<Lane>(flip), best);
    element = advanced(block, -to_block);
    if (block == end) break;
    if constexpr (kHasLaneMax) {
      near_best = element;
    } else {
      offer_until(advanced(element, block_step));
    }
  }
  offer_until(advanced(final, step));
  if constexpr (kHasLaneMax) {
    while ((load<Lane>(near_best) ^ flip) != best) near_best += step;
  }
  return near_best;
}

template <class Lane>
PLUCK_NOINLINE void search_rows(const ExtremeLines& lines) {
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(Lane));
  const Word flip = IntegerKeys<Lane>(lines.rule.dtype, lines.rule.order).flip;
  const bool last = lines.rule.last;
  for (std::ptrdiff_t line = 0; line < lines.count; ++line) {
    const Byte* const row = lines.data + line * lines.line_step;
    const Byte* const first = last ? row + (lines.length - 1) * kWidth : row;
    const Byte* const winner = search_row<Lane>(first, last ? -kWidth : kWidth, lines.length, flip);
    store(lines.positions + line,
          static_cast<std::ptrdiff_t>(static_cast<std::size_t>(winner - row) / sizeof(Lane)));
  }
}

#if defined(PLUCK_USES_DSP)
// Adjacent lines, a word of them at a time. Every element is aligned as its line's first is, and a
// lane can count the length.
template <class Lane>
PLUCK_NOINLINE void search_columns(const ExtremeLines& lines) {
  constexpr std::ptrdiff_t kLanes = sizeof(Word) / sizeof(Lane);
  const Word flips = repeat<Lane>(IntegerKeys<Lane>(lines.rule.dtype, lines.rule.order).flip);
  const std::ptrdiff_t final = lines.length - 1;
  const bool last = lines.rule.last;
  const std::ptrdiff_t step = last ? -lines.step : lines.step;
  const Word first_turn = last ? repeat<Lane>(static_cast<Word>(final)) : 0;
  const Word final_turn = repeat<Lane>(static_cast<Word>(final)) - first_turn;
  const Word turn_step = last ? 0 - repeat<Lane>(1) : repeat<Lane>(1);
  const Byte* first = lines.data + (last ? final * lines.step : 0);
  std::ptrdiff_t* out = lines.positions;
  for (std::ptrdiff_t* const end = out + lines.count; out != end;
       first = advanced(first, kWordBytes)) {
    const Byte* from = first;
    Word best = load<Word>(from) ^ flips;
    Word turns = first_turn;
    for (Word turn = first_turn; turn != final_turn;) {
      turn += turn_step;
      from += step;
      keep_the_greater<Lane>(best, turns, load<Word>(from) ^ flips, turn);
    }
    PLUCK_UNROLL(4)
    for (std::ptrdiff_t lane = 0; lane < kLanes; ++lane) {
      store<std::ptrdiff_t>(
          out++, static_cast<Lane>(turns >> (8 * sizeof(Lane) * static_cast<std::size_t>(lane))));
    }
  }
}

// The lines before the first aligned word, the whole words, then the rest.
template <class Lane>
PLUCK_NOINLINE void search_columns_and_ends(const ExtremeLines& lines) {
  constexpr std::size_t kLanes = sizeof(Word) / sizeof(Lane);
  ExtremeLines part = lines;
  part.count = bytes_to_word(lines.data) / static_cast<std::ptrdiff_t>(sizeof(Lane));
  if (part.count != 0) find_extremes_scalar(part);
  const auto left = static_cast<std::size_t>(lines.count - part.count);
  part.skip(part.count);
  part.count = static_cast<std::ptrdiff_t>(left - left % kLanes);
  search_columns<Lane>(part);
  part.skip(part.count);
  part.count = static_cast<std::ptrdiff_t>(left % kLanes);
  if (part.count != 0) find_extremes_scalar(part);
}
#endif

template <class Lane>
PLUCK_ALWAYS_INLINE void search(const ExtremeLines& lines) {
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(Lane));
  if (lines.step == kWidth && lines.length >= kShortestRowBytes / kWidth) {
    return search_rows<Lane>(lines);
  }
#if defined(PLUCK_USES_DSP)
  if constexpr (sizeof(Lane) == 1) {
    if (lines.line_step == kWidth && lines.count >= 2 * kWordBytes &&
        lines.step % kWordBytes == 0 && lines.length - 1 <= kAllBits<Lane>) {
      return search_columns_and_ends<Lane>(lines);
    }
  }
#endif
  find_extremes_scalar(lines);
}

}  // namespace pluck::detail::words
