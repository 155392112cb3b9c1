// SPDX-License-Identifier: Apache-2.0
// Calls `visit(from, to)` for each turn of a block.
template <class Visit>
PLUCK_ALWAYS_INLINE void each_turn(const ImageBlock& block, Visit visit) {
  const ImageLoop inner = *block.inner, outer = *block.outer;
  const auto leap = [&](std::ptrdiff_t inner_step, std::ptrdiff_t outer_step) PLUCK_INLINE_LAMBDA {
    return static_cast<std::size_t>(outer_step) -
           static_cast<std::size_t>(inner.size) * static_cast<std::size_t>(inner_step);
  };
  const std::size_t from_leap = leap(inner.from_step, outer.from_step),
                    to_leap = leap(inner.to_step, outer.to_step);
  std::uintptr_t from = address_of(block.from), to = address_of(block.to);
  std::ptrdiff_t lines = outer.size;
  do {
    std::ptrdiff_t left = inner.size;
    do {
      visit(from, to);
      keep_in_register(from += static_cast<std::size_t>(inner.from_step));
      keep_in_register(to += static_cast<std::size_t>(inner.to_step));
    } while (--left != 0);
    from += from_leap, to += to_leap;
  } while (--lines != 0);
}
