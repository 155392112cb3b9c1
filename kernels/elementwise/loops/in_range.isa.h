// The loops of in_range.h.

template <bool kIsFloat>
struct InRange : MapOp<RankRange> {
  static constexpr bool kHasWordForm = true;

  template <class V>
  V operator()(V x) const {
    using T = typename V::Lane;
    if constexpr (kIsFloat) {
      x = x ^ (vcast<T>(vcast<std::make_signed_t<T>>(x) >> (8 * sizeof(T) - 1)) >> 1);
    }
    const auto is_outside =
        vgreater(x - static_cast<T>(given.first), splat_like(x, static_cast<T>(given.span)));
    return vselect(is_outside, splat_like(x, given.inside ^ 1U), splat_like(x, given.inside));
  }

  Word on_words(Word x) const {
    const Word offsets = subtract_bytes(x, repeat<Byte>(static_cast<Byte>(given.first)));
    return select_at_least<Byte>(repeat<Byte>(static_cast<Byte>(given.span)), offsets,
                                 repeat<Byte>(given.inside), repeat<Byte>(given.inside ^ 1U));
  }
};

MapLoop in_range_loop(Dtype dtype) {
  using Integers = InRange<false>;
  using Floats = InRange<true>;
  if (is_built_among<dtypes_of_width(1)>(dtype)) return map_loop<Integers, Byte, uint8_t>;
  if (is_built_among<kFloatsOfWidth<4>>(dtype)) return map_loop<Floats, Byte, uint32_t>;
  if (is_built_among<kIntegersOfWidth<2>>(dtype)) return map_loop<Integers, Byte, uint16_t>;
  if (is_built_among<kIntegersOfWidth<4>>(dtype)) return map_loop<Integers, Byte, uint32_t>;
  if (is_built_among<kFloatsOfWidth<2>>(dtype)) return map_loop<Floats, Byte, uint16_t>;
  if (is_built_among<kIntegersOfWidth<8>>(dtype)) return map_loop<Integers, Byte, uint64_t>;
  if (is_built_among<kFloatsOfWidth<8>>(dtype)) return map_loop<Floats, Byte, uint64_t>;
  return nullptr;
}
