// SPDX-License-Identifier: Apache-2.0
// The loops of `add`, `sub`, `mul`, `div` and `squared_difference`.

struct Add : MapOp<> {
  template <class V>
  V operator()(V a, V b) const {
    return a + b;
  }

  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word a, Word b) const {
    return word_subtract<Lane>(a, word_subtract<Lane>(0, b));
  }
};

struct Subtract : MapOp<> {
  template <class V>
  V operator()(V a, V b) const {
    return a - b;
  }

  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word a, Word b) const {
    return word_subtract<Lane>(a, b);
  }
};

struct Multiply : MapOp<> {
  template <class V>
  V operator()(V a, V b) const {
    return a * b;
  }
};

struct Divide : MapOp<> {
  static constexpr MapForm kBestForm = kHasVectorDivision ? MapForm::vector : MapForm::unrolled;

  template <class V>
  V operator()(V a, V b) const {
    return vdivide(a, b);
  }
};

struct SquareDifference : MapOp<> {
  template <class V>
  V operator()(V a, V b) const {
    const V difference = a - b;
    return difference * difference;
  }
};

template <class Op, class T>
constexpr MapLoop kPairLoop = map_loop<Op, T, T, T>;

template <class Op>
MapLoop float_pair_loop() {
  return kHasFloatData ? kPairLoop<Op, float> : nullptr;
}

// Wrapping gives signed and unsigned integers the same bits.
template <class Op>
MapLoop number_loop(Dtype dtype) {
  if (is_built_as_f32(dtype)) return kPairLoop<Op, float>;
  if (is_built_among<kIntegersOfWidth<1>>(dtype)) return kPairLoop<Op, uint8_t>;
  if (is_built_among<kIntegersOfWidth<2>>(dtype)) return kPairLoop<Op, uint16_t>;
  if (is_built_among<kIntegersOfWidth<4>>(dtype)) return kPairLoop<Op, uint32_t>;
  if (is_built_among<kIntegersOfWidth<8>>(dtype)) return kPairLoop<Op, uint64_t>;
  return nullptr;
}

MapLoop add_loop(Dtype dtype) { return number_loop<Add>(dtype); }
MapLoop sub_loop(Dtype dtype) { return number_loop<Subtract>(dtype); }
MapLoop mul_loop(Dtype dtype) { return number_loop<Multiply>(dtype); }
MapLoop div_loop() { return float_pair_loop<Divide>(); }
MapLoop squared_difference_loop() { return float_pair_loop<SquareDifference>(); }
