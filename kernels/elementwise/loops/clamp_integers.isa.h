// SPDX-License-Identifier: Apache-2.0
// See clamp_integers.h.

struct ClampIntegers : MapOp<ClampBounds> {
  template <class V>
  V operator()(V x) const {
    using T = typename V::Lane;
    return vmin(vmax(x, splat_like(x, static_cast<T>(given.low))),
                splat_like(x, static_cast<T>(given.high)));
  }

  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word x) const {
    const Word low = repeat<Lane>(static_cast<std::make_unsigned_t<Lane>>(given.low));
    const Word high = repeat<Lane>(static_cast<std::make_unsigned_t<Lane>>(given.high));
    x = select_at_least<Lane>(x, low, x, low);
    return select_at_least<Lane>(x, high, high, x);
  }
};
