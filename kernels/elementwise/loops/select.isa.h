// SPDX-License-Identifier: Apache-2.0
// The loops of `where`.

struct Select : MapOp<> {
  static constexpr bool kHasWordForm = true;

  template <class V>
  V operator()(V mask, V yes, V no) const {
    return select_equal(mask, splat_like(mask, 0), no, yes);
  }

  template <class Lane>
  Word on_words(Word mask, Word yes, Word no) const {
    return select_at_least<Lane>(0, mask, no, yes);
  }
};

MapLoop select_loop(std::ptrdiff_t width) {
  MapLoop loop = nullptr;
  with_width(width, [&](auto bits) {
    using T = decltype(bits);
    loop = map_loop<Select, T, Byte, T, T>;
  });
  return loop;
}
