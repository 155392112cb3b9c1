// SPDX-License-Identifier: Apache-2.0
// The loops of `compare`.

struct CompareOp : MapOp<Comparison> {
  template <class V>
  static V result(V like, Byte value) {
    return splat_like(like, static_cast<typename V::Lane>(value));
  }

  template <class V>
  V by_order(V a, V b) const {
    return select_equal(a, b, result(a, given.if_equal),
                        select_greater(b, a, result(a, given.if_less), result(a, given.otherwise)));
  }
};

struct Less : CompareOp {
  static constexpr bool kHasWordForm = true;

  template <class V>
  V operator()(V a, V b) const {
    return select_greater(b, a, result(a, given.if_less), result(a, given.otherwise));
  }

  template <class Lane>
  Word on_words(Word a, Word b) const {
    return select_at_least<Lane>(a, b, repeat<Lane>(given.otherwise), repeat<Lane>(given.if_less));
  }
};

struct Equal : CompareOp {
  static constexpr bool kHasWordForm = true;

  template <class V>
  V operator()(V a, V b) const {
    return select_equal(a, b, result(a, given.if_equal), result(a, given.otherwise));
  }

  template <class Lane>
  Word on_words(Word a, Word b) const {
    return select_at_least<Lane>(0, a ^ b, repeat<Lane>(given.if_equal),
                                 repeat<Lane>(given.otherwise));
  }
};

struct CompareBools : CompareOp {
  template <class V>
  V operator()(V a, V b) const {
    return by_order(vmin(a, splat_like(a, 1)), vmin(b, splat_like(b, 1)));
  }
};

// On the bits of floats, in signed lanes.
struct CompareFloats : CompareOp {
  static constexpr MapForm kBestForm = PLUCK_HAS_VECTORS ? MapForm::vector : MapForm::single;

  template <class V>
  V operator()(V a, V b) const {
    using T = typename V::Lane;
    // A magnitude with its sign is in the order of the floats, and the same for both zeros.
    const auto with_sign = [](auto bits) {
      const auto sign = splat_like(bits, kSignBit<std::make_unsigned_t<T>>);
      return vcast<T>(select_greater(sign, bits, bits, sign - bits));
    };
    a = with_sign(vcast<std::make_unsigned_t<T>>(a));
    b = with_sign(vcast<std::make_unsigned_t<T>>(b));
    // NaNs lie beyond the infinities. At the other two ends, they give `otherwise` anyway.
    const auto infinity = static_cast<T>(infinity_bits<std::make_unsigned_t<T>>(given.dtype));
    return select_greater(vmax(splat_like(a, 0) - a, b), splat_like(a, infinity),
                          result(a, given.otherwise), by_order(a, b));
  }
};

#if PLUCK_HAS_FPU_ORDER && !PLUCK_HAS_VECTORS
struct CompareByFpu : MapOp<Comparison> {
  void start_row(const MapBlock& /*block*/, std::ptrdiff_t /*row*/) {
    // `otherwise`, `if_equal` and `if_less`. Only `not_equal` holds for a NaN.
    static constexpr Byte kResults[][3] = {{1, 0, 1}, {0, 0, 1}, {0, 1, 0}, {0, 1, 1}};
    results = kResults[given.otherwise != 0 ? 0 : 2 * given.if_equal + given.if_less];
  }

  Scalar<uint32_t> operator()(Scalar<float> a, Scalar<float> b) const {
    return results[fpu_order(a.raw, b.raw)];
  }

  const Byte* results;
};
#endif

template <class Op, class T>
constexpr MapLoop kCompareLoop = map_loop<Op, Byte, T, T>;

#if defined(PLUCK_USES_SSE2) && !PLUCK_PREFER_SIZE
#include "kernels/elementwise/loops/compare_x86.isa.h"

template <class Op, class T>
constexpr MapLoop integer_loop_of() {
  if constexpr (sizeof(T) == 2 || sizeof(T) == 4) {
    return packed_loop < std::is_same_v<Op, Less> ? Test::less : Test::equal, T, kCompareLoop < Op,
           T >>
        ;
  }
  return kCompareLoop<Op, T>;
}

MapLoop f32_loop(const Comparison& comparison) {
  constexpr MapLoop kOnBits = kCompareLoop<CompareFloats, int32_t>;
  if (comparison.if_less == comparison.otherwise) return packed_loop<Test::equal, float, kOnBits>;
  if (comparison.if_equal == comparison.otherwise) return packed_loop<Test::less, float, kOnBits>;
  return packed_loop<Test::less_or_equal, float, kOnBits>;
}
#else
template <class Op, class T>
constexpr MapLoop integer_loop_of() {
  return kCompareLoop<Op, T>;
}

inline MapLoop f32_loop(const Comparison& /*comparison*/) {
  return kCompareLoop<CompareFloats, int32_t>;
}
#endif

template <class Unsigned>
MapLoop integer_loop(Dtype dtype, bool tests_equality) {
  constexpr DtypeSet kBuilt = kIntegersOfWidth<sizeof(Unsigned)> & kBuiltData;
  if (tests_equality) return integer_loop_of<Equal, Unsigned>();
  if ((kBuilt & kSignedIntegers) == kBuilt || is_built_among<kBuilt & kSignedIntegers>(dtype)) {
    return integer_loop_of<Less, std::make_signed_t<Unsigned>>();
  }
  return integer_loop_of<Less, Unsigned>();
}

MapLoop compare_loop(const Comparison& comparison) {
  const Dtype dtype = comparison.dtype;
  const bool equality = comparison.if_equal != comparison.otherwise;
#if PLUCK_HAS_FPU_ORDER && !PLUCK_HAS_VECTORS
  if (is_built_among<PLUCK_BUILD_F32>(dtype) && !fpu_flushes_to_zero()) {
    return kCompareLoop<CompareByFpu, float>;
  }
#endif
  if (is_built_among<kIntegersOfWidth<1>>(dtype)) return integer_loop<uint8_t>(dtype, equality);
  if (is_built_among<kFloatsOfWidth<4>>(dtype)) return f32_loop(comparison);
  if (is_built_among<kIntegersOfWidth<2>>(dtype)) return integer_loop<uint16_t>(dtype, equality);
  if (is_built_among<kIntegersOfWidth<4>>(dtype)) return integer_loop<uint32_t>(dtype, equality);
  if (is_built_among<kFloatsOfWidth<2>>(dtype)) return kCompareLoop<CompareFloats, int16_t>;
  if (is_built_among<kIntegersOfWidth<8>>(dtype)) return integer_loop<uint64_t>(dtype, equality);
  if (is_built_among<kFloatsOfWidth<8>>(dtype)) return kCompareLoop<CompareFloats, int64_t>;
  if (is_built_among<PLUCK_BUILD_BOOL>(dtype)) return kCompareLoop<CompareBools, uint8_t>;
  return nullptr;
}
