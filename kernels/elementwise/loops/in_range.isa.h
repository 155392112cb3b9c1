// SPDX-License-Identifier: Apache-2.0
// The loops of in_range.h.

template <bool kIsFloat>
struct InRange : MapOp<RankRange> {
  static constexpr bool kHasWordForm = !kIsFloat;

  template <class V>
  V operator()(V x) const {
    using T = typename V::Lane;
    if constexpr (kIsFloat) {
      x = x ^ (vcast<T>(vcast<std::make_signed_t<T>>(x) >> (8 * sizeof(T) - 1)) >> 1);
    }
    const V offset = x - static_cast<T>(given.first);
    const auto span = static_cast<T>(given.span);
    if constexpr (std::is_same_v<V, Scalar<uint32_t>>) {
      // The borrow of a subtraction costs less than a choice.
      return static_cast<T>(((uint64_t{given.inside} << 32 | span) - offset.raw) >> 32);
    }
    return select_greater(offset, splat_like(x, span), splat_like(x, 0),
                          splat_like(x, given.inside));
  }

  template <class Lane>
  Word on_words(Word x) const {
    const Word offsets = word_subtract<Lane>(x, repeat<Lane>(static_cast<Lane>(given.first)));
    return select_at_least<Lane>(repeat<Lane>(static_cast<Lane>(given.span)), offsets,
                                 repeat<Lane>(given.inside), 0);
  }
};

MapLoop choose_in_range(Dtype dtype, bool f32_as_bits) {
  using Integers = InRange<false>;
  using Floats = InRange<true>;
  if (f32_as_bits) return map_loop<Integers, Byte, uint32_t>;
  if (is_built_among<dtypes_of_width(1)>(dtype)) return map_loop<Integers, Byte, uint8_t>;
  if (is_built_among<kFloatsOfWidth<4>>(dtype)) return map_loop<Floats, Byte, uint32_t>;
  if (is_built_among<kIntegersOfWidth<2>>(dtype)) return map_loop<Integers, Byte, uint16_t>;
  if (is_built_among<kIntegersOfWidth<4>>(dtype)) return map_loop<Integers, Byte, uint32_t>;
  if (is_built_among<kFloatsOfWidth<2>>(dtype)) return map_loop<Floats, Byte, uint16_t>;
  if (is_built_among<kIntegersOfWidth<8>>(dtype)) return map_loop<Integers, Byte, uint64_t>;
  if (is_built_among<kFloatsOfWidth<8>>(dtype)) return map_loop<Floats, Byte, uint64_t>;
  return nullptr;
}
