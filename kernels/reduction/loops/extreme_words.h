// SPDX-License-Identifier: Apache-2.0
// Searches rows of 8- and 16-bit integers, four words at a time, for cores without vectors.
//
// `Blocks::find_above(block, end, step, flips, bar)` moves `block` on to the first that has a key
// above `bar`, or to `end`. It gives that block's greatest key if `Blocks::kGivesKey`, else `bar`.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/reduction/loops/extreme_scalar.h"
#include "platform/vector/word.h"

namespace pluck::detail::baseline {

inline constexpr std::ptrdiff_t kBlockBytes = 4 * kWordBytes;

// The winner of a row of at least two blocks, on a walk from `element` by `step`, which is
// one element either way.
template <class Lane, class Blocks>
const Byte* search_word_row(const Byte* element, std::ptrdiff_t step, std::ptrdiff_t length,
                            Word flip) {
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(Lane));
  constexpr std::ptrdiff_t kBlockLanes = kBlockBytes / kWidth;
  const Byte* const final = element + (length - 1) * step;
  // No key below the final element's can win. Starting there spares ascending data its updates.
  Word best = greater<Word>(load<Lane>(final) ^ flip, 1) - 1;
  // The walk from here meets the winner before any other element with its key.
  const Byte* near_best = element;
  const auto offer_until = [&](const Byte* stop) {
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
    best = Blocks::find_above(block, end, block_step, repeat<Lane>(flip), best);
    element = advanced(block, -to_block);
    if (block == end) break;
    if constexpr (Blocks::kGivesKey) {
      near_best = element;
    } else {
      offer_until(advanced(element, block_step));
    }
  }
  offer_until(advanced(final, step));
  if constexpr (Blocks::kGivesKey) {
    while ((load<Lane>(near_best) ^ flip) != best) near_best += step;
  }
  return near_best;
}

template <class Lane, class Blocks>
void search_word_rows(const ExtremeLines& given) {
  constexpr auto kWidth = static_cast<std::ptrdiff_t>(sizeof(Lane));
  ExtremeLines lines = given;
  PLUCK_ASSERT(lines.step == kWidth && lines.length * kWidth >= 2 * kBlockBytes);
  const Word flip = IntegerKeys<Lane>(lines.rule.dtype, lines.rule.order).flip;
  const bool last = lines.rule.last;
  do {
    const Byte* const first = last ? lines.data + (lines.length - 1) * kWidth : lines.data;
    const Byte* const winner =
        search_word_row<Lane, Blocks>(first, last ? -kWidth : kWidth, lines.length, flip);
    lines.answer<Lane>(
        static_cast<std::ptrdiff_t>(static_cast<std::size_t>(winner - lines.data) / sizeof(Lane)));
  } while (lines.count != 0);
}

template <class Keys, template <class> class Blocks>
ExtremeLoop choose_row_loop(const ExtremeLines& lines) {
  using Lane = typename Keys::Bits;
  constexpr std::ptrdiff_t kWidth = sizeof(Lane);
  if constexpr (PLUCK_HAS_WORDS && kIsCommon<Keys> && kWidth < kWordBytes) {
    if (lines.step == kWidth && lines.length >= tuning::kShortestWordSearchBytes / kWidth) {
      return search_word_rows<Lane, Blocks<Lane>>;
    }
  }
  return nullptr;
}

}  // namespace pluck::detail::baseline
