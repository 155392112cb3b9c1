// SPDX-License-Identifier: Apache-2.0
// See minimum_maximum.cpp.

template <bool kGreater>
struct Extreme : MapOp<> {
  template <class V>
  V operator()(V a, V b) const {
    if constexpr (std::is_same_v<typename V::Lane, float>) {
      return extreme<kGreater>(a, b);
    } else {
      return kGreater ? vmax(a, b) : vmin(a, b);
    }
  }

  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word a, Word b) const {
    return select_at_least<Lane>(a, b, kGreater ? a : b, kGreater ? b : a);
  }
};

template <bool kGreater>
MapLoop extreme_loop(Dtype dtype) {
  if (is_built_as_f32(dtype)) return map_loop<Extreme<kGreater>, float, float, float>;
  return integer_loop<Extreme<kGreater>, 2>(dtype);
}
