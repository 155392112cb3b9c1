// SPDX-License-Identifier: Apache-2.0
// See neg.cpp.

struct Negate : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return splat_like(x, 0) - x;
  }

  // Optional: for cores without vectors, on the 8- or 16-bit lanes of a word.
  static constexpr bool kHasWordForm = true;
  template <class Lane>
  Word on_words(Word x) const {
    return word_subtract<Lane>(0, x);
  }
};

// Negates the bits of a float, which keeps a subnormal whatever the FPU's mode.
struct FlipSign : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return x ^ std::numeric_limits<typename V::Lane>::min();
  }
};

MapLoop neg_loop(Dtype dtype) {
  if (is_built_among<PLUCK_BUILD_F32>(dtype)) return map_loop<FlipSign, int32_t, int32_t>;
  if (is_built_among<kHalfDtypes>(dtype)) return map_loop<FlipSign, int16_t, int16_t>;
  if (is_built_among<PLUCK_BUILD_I8>(dtype)) return map_loop<Negate, int8_t, int8_t>;
  if (is_built_among<PLUCK_BUILD_I16>(dtype)) return map_loop<Negate, int16_t, int16_t>;
  if (is_built_among<PLUCK_BUILD_I32>(dtype)) return map_loop<Negate, int32_t, int32_t>;
  if (is_built_among<PLUCK_BUILD_I64>(dtype)) return map_loop<Negate, int64_t, int64_t>;
  return nullptr;
}
