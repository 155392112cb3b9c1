// SPDX-License-Identifier: Apache-2.0
// Transposing bytes four by four in words, on cores without vectors.
#include "kernels/layout/loops/copy_loops.h"

#if PLUCK_HAS_WORDS && !PLUCK_PREFER_SIZE

namespace pluck::detail {
namespace {

// Swaps the odd bytes of `a` with the even bytes of `b`.
inline void swap_bytes(std::uint32_t& a, std::uint32_t& b) {
  const std::uint32_t change = (a >> 8 ^ b) & 0x00FF00FFU;
  b ^= change;
  a ^= change << 8;
}

// Swaps the high half of `a` with the low half of `b`.
inline void swap_halves(std::uint32_t& a, std::uint32_t& b) {
  const std::uint32_t low = (a & 0xFFFFU) | b << 16;
  b = (b & 0xFFFF0000U) | a >> 16;
  a = low;
}

// Writes `words` words to each of four lines, from a word of each of four times as many.
PLUCK_NOINLINE void transpose_four_lines(Byte* to, const Byte* from, std::ptrdiff_t words,
                                         std::ptrdiff_t to_step, std::ptrdiff_t from_step) {
  const Byte* const end = to + 4 * words;
  for (;;) {
    auto a = load<std::uint32_t>(from);
    auto b = load<std::uint32_t>(from + from_step);
    swap_bytes(a, b);
    from += 2 * from_step;
    keep_in_register(from);
    auto c = load<std::uint32_t>(from);
    auto d = load<std::uint32_t>(from + from_step);
    swap_bytes(c, d);
    swap_halves(a, c);
    swap_halves(b, d);
    store(to + to_step, b);
    store(to + 2 * to_step, c);
    store(to + 3 * to_step, d);
    store(to, a);
    to += 4;
    keep_in_register(to);
    if (to == end) return;
    from += 2 * from_step;
  }
}

void transpose_bytes(Byte* to, const Byte* from, const CopyBlock& block) {
  const CopyAxis& inner = block.inner;
  const CopyAxis& outer = block.outer;
  PLUCK_ASSERT(bytes_to_word(to) == 0 && bytes_to_word(from) == 0 && inner.size >= 4);
  const std::ptrdiff_t columns = inner.size & -4;
  const std::ptrdiff_t lines = outer.size & -4;
  for (std::ptrdiff_t line = 0; line < lines; line += 4) {
    transpose_four_lines(to + line * outer.to_step, from + line, columns / 4, outer.to_step,
                         inner.from_step);
  }
  if (lines != outer.size) {
    copy_in_order(to + lines * outer.to_step, from + lines,
                  {{columns, 1, inner.from_step}, {outer.size - lines, outer.to_step, 1}, 1});
  }
  if (columns != inner.size) {
    copy_in_order(to + columns, from + columns * inner.from_step,
                  {outer, {inner.size - columns, 1, inner.from_step}, 1});
  }
}

}  // namespace

CopyLoop transpose_loop(Isa /*isa*/, const CopyBlock& block, std::uintptr_t address_bits) {
  address_bits |= static_cast<std::uintptr_t>(block.inner.from_step | block.outer.to_step);
  const bool suits = copies_width(1) && block.width == 1 && address_bits % sizeof(Word) == 0 &&
                     block.inner.size >= 8 && block.outer.size >= 4;
  return suits ? transpose_bytes : nullptr;
}

}  // namespace pluck::detail

#endif
