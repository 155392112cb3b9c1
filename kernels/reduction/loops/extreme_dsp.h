// The searches that Arm's DSP instructions speed up: rows as in extreme_words.h, and byte columns.
#pragma once

#include "kernels/reduction/loops/extreme_words.h"

namespace pluck::detail::baseline {

template <class Lane>
struct DspBlocks {
  static constexpr bool kGivesKey = true;

  static Word find_above(const Byte*& block, const Byte* end, std::ptrdiff_t step, Word flips,
                         Word bar) {
    const Word bars = repeat<Lane>(bar);
    for (; block != end; block = advanced(block, step)) {
      Word best = load<Word>(block) ^ flips;
      PLUCK_UNROLL(4)
      for (std::ptrdiff_t offset = kWordBytes; offset < kBlockBytes; offset += kWordBytes) {
        best = word_max<Lane>(best, load<Word>(block + offset) ^ flips);
      }
      if (PLUCK_LIKELY(word_excess<Lane>(best, bars) == 0)) continue;
      best = word_max<Lane>(best, best >> 16);
      if constexpr (sizeof(Lane) == 1) best = word_max<Lane>(best, best >> 8);
      return static_cast<Lane>(best);
    }
    return bar;
  }
};

// Whole, aligned words of adjacent lines. A byte counts the turns.
inline void search_word_columns(const ExtremeLines& lines) {
  PLUCK_ASSERT(bytes_to_word(lines.data) == 0 && lines.count % kWordBytes == 0);
  PLUCK_ASSERT(lines.line_step == 1 && lines.step % kWordBytes == 0 && lines.length <= 256);
  const Word flips = repeat<Byte>(IntegerKeys<Byte>(lines.rule.dtype, lines.rule.order).flip);
  const std::ptrdiff_t final = lines.length - 1;
  const bool last = lines.rule.last;
  const std::ptrdiff_t step = last ? -lines.step : lines.step;
  const Word first_turn = last ? repeat<Byte>(static_cast<Word>(final)) : 0;
  const Word final_turn = repeat<Byte>(static_cast<Word>(final)) - first_turn;
  const Word turn_step = last ? 0 - repeat<Byte>(1) : repeat<Byte>(1);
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
      keep_the_greater<Byte>(best, turns, load<Word>(from) ^ flips, turn);
    }
    PLUCK_UNROLL(4)
    for (int shift = 0; shift < 32; shift += 8) {
      store<std::ptrdiff_t>(out++, static_cast<Byte>(turns >> shift));
    }
  }
}

// The lines before the first aligned word, the whole words, then the rest.
inline void search_byte_columns(const ExtremeLines& lines) {
  ExtremeLines part = lines;
  part.count = bytes_to_word(lines.data);
  if (part.count != 0) search_by_leader<IntegerLeader<Byte>>(part);
  const std::ptrdiff_t left = lines.count - part.count;
  part.skip(part.count);
  part.count = left & -kWordBytes;
  search_word_columns(part);
  part.skip(part.count);
  part.count = left & (kWordBytes - 1);
  if (part.count != 0) search_by_leader<IntegerLeader<Byte>>(part);
}

template <class Keys>
ExtremeLoop choose_loop(const ExtremeLines& lines) {
  if constexpr (std::is_same_v<Keys, IntegerKeys<Byte>>) {
    if (lines.line_step == 1 && lines.count >= 2 * kWordBytes && lines.step % kWordBytes == 0 &&
        lines.length <= 256) {
      return search_byte_columns;
    }
  }
  return choose_row_loop<Keys, DspBlocks>(lines);
}

}  // namespace pluck::detail::baseline
