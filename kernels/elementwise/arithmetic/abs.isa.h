// SPDX-License-Identifier: Apache-2.0
// See abs.cpp.

struct Magnitude : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return vabs(x);
  }
  template <class T>
  Scalar<T> operator()(Scalar<T> x) const {
    const Scalar<T> sign = x >> (8 * sizeof(T) - 1);
    return (x ^ sign) - sign;
  }

  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word x) const {
    return select_at_least<Lane>(x, 0, x, word_subtract<Lane>(0, x));
  }
};

// On the bits of a float, which keeps a subnormal whatever the FPU's mode.
struct ClearSign : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return x & std::numeric_limits<typename V::Lane>::max();
  }
};

MapLoop abs_loop(Dtype dtype) {
  if (is_built_among<PLUCK_BUILD_F32>(dtype)) return map_loop<ClearSign, int32_t, int32_t>;
  if (is_built_among<kHalfDtypes>(dtype)) return map_loop<ClearSign, int16_t, int16_t>;
  if (is_built_among<PLUCK_BUILD_I8>(dtype)) return map_loop<Magnitude, int8_t, int8_t>;
  if (is_built_among<PLUCK_BUILD_I16>(dtype)) return map_loop<Magnitude, int16_t, int16_t>;
  if (is_built_among<PLUCK_BUILD_I32>(dtype)) return map_loop<Magnitude, int32_t, int32_t>;
  if (is_built_among<PLUCK_BUILD_I64>(dtype)) return map_loop<Magnitude, int64_t, int64_t>;
  return nullptr;
}
