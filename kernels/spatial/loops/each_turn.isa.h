// Calls `visit(from, to)` for each turn of a block.
template <class Visit>
PLUCK_ALWAYS_INLINE void each_turn(const ImageBlock& block, Visit visit) {
  const ImageLoop inner = *block.inner;
  std::ptrdiff_t line = 0;
  do {
    std::uintptr_t from = address_of(block.from + line * block.outer->from_step);
    std::uintptr_t to = address_of(block.to + line * block.outer->to_step);
    std::ptrdiff_t left = inner.size;
    do {
      visit(from, to);
      keep_in_register(from += static_cast<std::size_t>(inner.from_step));
      keep_in_register(to += static_cast<std::size_t>(inner.to_step));
    } while (--left != 0);
  } while (++line != block.outer->size);
}
