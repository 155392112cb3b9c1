// SPDX-License-Identifier: Apache-2.0
// The word search of extreme_words.h in plain arithmetic.
#pragma once

#include "kernels/reduction/loops/extreme_words.h"

namespace pluck::detail::baseline {

// A carry or a borrow spoils the next lane only if its own lane is a hit, so neither needs masking.
template <class Lane>
struct SwarBlocks {
  static constexpr bool kGivesKey = false;

  static Word find_above(const Byte*& block, const Byte* end, std::ptrdiff_t step, Word flips,
                         Word bar) {
    const auto skip_while_clear = [&](Word mask, auto test) {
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
};

template <class Keys, Order, bool>
ExtremeLoop choose_loop(const ExtremeLines& lines) {
  return choose_row_loop<Keys, SwarBlocks>(lines);
}

}  // namespace pluck::detail::baseline
