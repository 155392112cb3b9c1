// The loops of compare_pairs.h. Their lanes are signed.

struct CompareOp : MapOp<Comparison> {
  // One comparison and its choice at a time, since Helium has a single predicate register.
  template <class V>
  V by_order(V a, V b) const {
    const V unless_greater =
        vselect(vgreater(b, a), result(a, given.if_less), result(a, given.if_equal));
    return vselect(vgreater(a, b), result(a, given.if_greater), unless_greater);
  }

  template <class V>
  static V result(V like, Byte value) {
    return splat_like(like, static_cast<typename V::Lane>(value));
  }
};

struct CompareIntegers : CompareOp {
  static constexpr bool kHasWordForm = true;

  template <class V>
  V operator()(V a, V b) const {
    using T = typename V::Lane;
    const T flip = is_signed_integer(given.dtype) ? 0 : std::numeric_limits<T>::min();
    return by_order(a ^ flip, b ^ flip);
  }

  Word on_words(Word a, Word b) const {
    const Word flip = is_signed_integer(given.dtype) ? kTopBits<Byte> : 0;
    const Word unless_less = select_at_least<Byte>(b ^ flip, a ^ flip, repeat<Byte>(given.if_equal),
                                                   repeat<Byte>(given.if_greater));
    return select_at_least<Byte>(a ^ flip, b ^ flip, unless_less, repeat<Byte>(given.if_less));
  }
};

struct CompareBools : CompareOp {
  template <class V>
  V operator()(V a, V b) const {
    return by_order(vmin(a, result(a, 1)), vmin(b, result(b, 1)));
  }
};

struct CompareFloats : CompareOp {
  template <class V>
  V operator()(V a, V b) const {
    using T = typename V::Lane;
    constexpr int kSignShift = 8 * sizeof(T) - 1;
    const V size_a = a & std::numeric_limits<T>::max();
    const V size_b = b & std::numeric_limits<T>::max();
    // A magnitude with its sign is in the order of the floats, and the same for both zeros.
    const V ordered = by_order((size_a ^ (a >> kSignShift)) - (a >> kSignShift),
                               (size_b ^ (b >> kSignShift)) - (b >> kSignShift));
    const auto infinity = static_cast<T>(infinity_bits<std::make_unsigned_t<T>>(given.dtype));
    return vselect(vgreater(vmax(size_a, size_b), splat_like(a, infinity)), result(a, given.if_nan),
                   ordered);
  }
};

template <class Op, class T>
constexpr MapLoop kCompareLoop = map_loop<Op, Byte, T, T>;

MapLoop compare_loop(Dtype dtype) {
  if (is_built_among<kIntegersOfWidth<1>>(dtype)) return kCompareLoop<CompareIntegers, int8_t>;
  if (is_built_among<kFloatsOfWidth<4>>(dtype)) return kCompareLoop<CompareFloats, int32_t>;
  if (is_built_among<kIntegersOfWidth<2>>(dtype)) return kCompareLoop<CompareIntegers, int16_t>;
  if (is_built_among<kIntegersOfWidth<4>>(dtype)) return kCompareLoop<CompareIntegers, int32_t>;
  if (is_built_among<kFloatsOfWidth<2>>(dtype)) return kCompareLoop<CompareFloats, int16_t>;
  if (is_built_among<kIntegersOfWidth<8>>(dtype)) return kCompareLoop<CompareIntegers, int64_t>;
  if (is_built_among<kFloatsOfWidth<8>>(dtype)) return kCompareLoop<CompareFloats, int64_t>;
  if (is_built_among<PLUCK_BUILD_BOOL>(dtype)) return kCompareLoop<CompareBools, uint8_t>;
  return nullptr;
}
