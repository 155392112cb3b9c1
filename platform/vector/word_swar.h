// SPDX-License-Identifier: Apache-2.0
// Lanes of a word by plain arithmetic. See word.h, which includes this.
#pragma once

namespace pluck::detail {

// In each lane, `a >= b ? yes : no`. Here `Lane` may be signed too.
template <class Lane>
PLUCK_ALWAYS_INLINE Word select_at_least(Word a, Word b, Word yes, Word no) {
  constexpr Word kTop = kTopBits<Lane>;
  if constexpr (static_cast<Lane>(-1) < 0) {
    a ^= kTop;
    b ^= kTop;
  }
  // The top bits decide unless they are equal. Then the others do, by whether they borrow.
  const Word others = (a | kTop) - (b & ~kTop);
  const Word at_least = (others ^ ((a ^ others) & (a ^ b))) & kTop;
  return no ^ ((yes ^ no) & ((at_least << 1) - (at_least >> (8 * sizeof(Lane) - 1))));
}

// In each lane, `a - b`, wrapping.
template <class Lane>
PLUCK_ALWAYS_INLINE Word word_subtract(Word a, Word b) {
  constexpr Word kTop = kTopBits<Lane>;
  return ((a | kTop) - (b & ~kTop)) ^ ((a ^ ~b) & kTop);
}

}  // namespace pluck::detail
