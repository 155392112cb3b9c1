// SPDX-License-Identifier: Apache-2.0
// The searches that Arm's DSP instructions speed up: rows as in extreme_words.h, and four lines
// at once.
#pragma once

#include "kernels/reduction/loops/extreme_tile.h"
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

// An element of each of four lines. Of halves, the first word has those of lines 0 and 2.
template <class Lane>
struct FourLanes {
  Word of[sizeof(Lane)];
};

// The loaders give the keys of four lines.
struct AlignedBytes {
  using Lane = Byte;
  static FourLanes<Byte> keys(const Byte* from, std::ptrdiff_t /*line_step*/, Word flips) {
    return {{load<Word>(from) ^ flips}};
  }
};

template <class Bits>
struct PackedElements {
  using Lane = Bits;
  PLUCK_ALWAYS_INLINE static FourLanes<Lane> keys(const Byte* from, std::ptrdiff_t line_step,
                                                  Word flips) {
    std::ptrdiff_t thrice = 3 * line_step;
    // Otherwise GCC keeps a pointer for each line, and steps them all.
    keep_in_register(thrice);
    const auto with = [from](Word word, std::ptrdiff_t offset, int shift) PLUCK_INLINE_LAMBDA {
      word ^= Word{load<Lane>(from + offset)} << shift;
      keep_in_register(word);
      return word;
    };
    const Word even = with(with(flips, 0, 0), 2 * line_step, 16);
    if constexpr (sizeof(Lane) == 1) {
      return {{with(with(even, line_step, 8), thrice, 24)}};
    } else {
      return {{even, with(with(flips, line_step, 0), thrice, 16)}};
    }
  }
};

// Four lines at once, without a branch on the data, into adjacent results in aligned words. The
// first of tied elements wins. A lane's tag counts the elements from its leader to the end.
// A `kLength` other than 0 is that of the lines.
template <class Loader, Word kLength, bool kWinners>
PLUCK_NOINLINE void search_four_lines(const ExtremeLines& lines) {
  using Lane = typename Loader::Lane;
  constexpr std::size_t kWords = sizeof(Lane);
  constexpr Word kOnes = repeat<Lane>(1);
  PLUCK_ASSERT(lines.count >= 4 && lines.length >= 2 && lines.length <= kLongestByteLine);
  const Word flips = repeat<Lane>(IntegerKeys<Lane>(lines.rule.dtype, lines.rule.order).flip);
  constexpr bool kArePairs = kLength == 2;
  const Word length = kLength != 0 ? kLength : static_cast<Word>(lines.length);
  const std::ptrdiff_t step = lines.step;
  const std::ptrdiff_t line_step = lines.line_step;
  const bool are_bytes = lines.result_width == 1;
  const Byte* first = lines.data;
  Byte* out = lines.result(0);
  Byte* const end = lines.result(lines.count & -4);
  do {
    const Byte* from = first;
    first = advanced(first, 4 * line_step);
    FourLanes<Lane> best = Loader::keys(from, line_step, flips);
    Word tag = length * kOnes;
    Word tags[] = {tag, tag};
    tag -= kOnes;
    const auto take_turn = [&]() PLUCK_INLINE_LAMBDA {
      // Otherwise GCC loads all turns first, and spills them.
      if (kLength != 0) __asm__ volatile("");
      keep_in_register(from += step);
      const FourLanes<Lane> keys = Loader::keys(from, line_step, flips);
      PLUCK_UNROLL(2)
      for (std::size_t i = 0; i < kWords; ++i) {
        if constexpr (kWinners) {
          best.of[i] = word_max<Lane>(best.of[i], keys.of[i]);
        } else if constexpr (kArePairs) {
          tags[i] = select_at_least<Lane>(best.of[i], keys.of[i], 0, kOnes);
        } else {
          keep_the_greater<Lane>(best.of[i], tags[i], keys.of[i], tag);
        }
      }
      tag -= kOnes;
    };
    if constexpr (kLength >= 3) take_turn();
    if constexpr (kLength >= 4) take_turn();
    do {
      take_turn();
    } while (kLength == 0 && tag != 0);

    const Word packed = kWords == 1 ? tags[0] : tags[0] | tags[1] << 8;
    const Word positions = kArePairs ? packed : repeat<Byte>(length) - packed;
    if constexpr (kWinners && kWords == 1) {
      store(out, best.of[0] ^ flips);
      out += 4;
    } else if constexpr (kWinners) {
      const Word even = best.of[0] ^ flips;
      const Word odd = best.of[1] ^ flips;
      store(out, (even & 0xFFFF) | odd << 16);
      store(out + 4, even >> 16 | (odd & 0xFFFF0000));
      out += 8;
    } else if (are_bytes) {
      store(out, positions);
      out += 4;
    } else {
      PLUCK_UNROLL(4)
      for (int i = 0; i < 4; ++i) store(out + 4 * i, positions >> 8 * i & 0xFF);
      out += 16;
    }
  } while (out != end);
}

// Not inlined, so that its copy is not on the stack under the groups.
template <class Lane>
PLUCK_NOINLINE void search_final_lines(const ExtremeLines& given) {
  ExtremeLines lines = given;
  lines.skip(lines.count & -4);
  search_by_leader<IntegerLeader<Lane>>(lines);
}

// Whole groups of four lines, then the rest.
template <class Lane, bool kWinners>
void search_by_fours(const ExtremeLines& given) {
  if (sizeof(Lane) == 1 && given.line_step == 1 && bytes_to_word(given.data) == 0 &&
      given.step % kWordBytes == 0) {
    search_four_lines<AlignedBytes, 0, kWinners>(given);
  } else if (given.length == 2) {
    search_four_lines<PackedElements<Lane>, 2, kWinners>(given);
  } else if ((kWinners || sizeof(Lane) == 2) && given.length == 3) {
    search_four_lines<PackedElements<Lane>, 3, kWinners>(given);
  } else if (kWinners && given.length == 4) {
    search_four_lines<PackedElements<Lane>, 4, kWinners>(given);
  } else {
    search_four_lines<PackedElements<Lane>, 0, kWinners>(given);
  }
  if (given.count % 4 != 0) search_final_lines<Lane>(given);
}

template <class Keys, Order kOrder, bool kWinners>
ExtremeLoop choose_loop(const ExtremeLines& lines) {
  using Lane = typename Keys::Bits;
  if constexpr (kIsCommon<Keys> && sizeof(Lane) < 4) {
    const std::ptrdiff_t longest = lines.step == sizeof(Lane) ? tuning::kLongestWordLanesRow
                                   : sizeof(Lane) == 1        ? PTRDIFF_MAX
                                                              : kLongestByteLine;
    if (lines.count >= 4 && lines.length >= 2 && lines.length <= longest) {
      const std::ptrdiff_t width = lines.dense_width();
      if (lines.rule.last || lines.length > kLongestByteLine ||
          bytes_to_word(lines.positions) != 0 ||
          (kWinners ? width == 0 : width != 1 && width != 4)) {
        return search_through_tile<kOrder>;
      }
      return search_by_fours<Lane, kWinners>;
    }
  }
  return choose_row_loop<Keys, DspBlocks>(lines);
}

}  // namespace pluck::detail::baseline
