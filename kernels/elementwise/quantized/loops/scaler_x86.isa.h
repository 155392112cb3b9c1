// See scaler.h, which includes this. Each 16-byte part of a vector has its own two halves.

#if PLUCK_NOW_AVX2
#define PLUCK_X86(name) _mm256_##name
#else
#define PLUCK_X86(name) _mm_##name
#endif

// That half of the lanes of `low` and `high`, as the low and high bits of wider ones.
template <bool kIsHigh, class T>
PLUCK_ALWAYS_INLINE auto paired(Half<kIsHigh> /*half*/, Vec<T> low, Vec<T> high) {
  zip_parts(low, high);
  return vcast<IntegerLike<T, 2 * sizeof(T)>>(kIsHigh ? high : low);
}

template <int kShift = 0, bool kIsHigh, class T>
PLUCK_ALWAYS_INLINE auto widened(Half<kIsHigh> half, Vec<T> v) {
  return paired(half, splat<T>(0), v) >> (8 * int{sizeof(T)} - kShift);
}

template <bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int32_t> wide_product(Half<kIsHigh> half, Vec<int16_t> a, Vec<int16_t> b) {
  return paired(half, a * b, from_native<int16_t>(PLUCK_X86(mulhi_epi16)(native(a), native(b))));
}

// `a * a_weight + b * b_weight`, for weights of up to 30 bits and a sign.
template <bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int32_t> weighted_sum(Half<kIsHigh> half, Vec<int16_t> a, int32_t a_weight,
                                              Vec<int16_t> b, int32_t b_weight) {
  const Vec<int32_t> pairs = paired(half, a, b);
  const auto dot = [pairs](int32_t x, int32_t y) PLUCK_INLINE_LAMBDA {
    const auto weights = (splat(x) & UINT16_MAX) | splat(y) << 16;
    return from_native<int32_t>(PLUCK_X86(madd_epi16)(native(pairs), native(weights)));
  };
  return (dot(a_weight >> 15, b_weight >> 15) << 15) +
         dot(a_weight & INT16_MAX, b_weight & INT16_MAX);
}

PLUCK_ALWAYS_INLINE Vec<int8_t> narrowed(Vec<int16_t> low, Vec<int16_t> high) {
  return from_native<int8_t>(PLUCK_X86(packs_epi16)(native(low), native(high)));
}

PLUCK_ALWAYS_INLINE Vec<int16_t> narrowed(Vec<int32_t> low, Vec<int32_t> high) {
  return from_native<int16_t>(PLUCK_X86(packs_epi32)(native(low), native(high)));
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Scaler& by) {
  Vec<int32_t> high = multiply_high_wrapping(x, splat(by.fraction));
  if constexpr (!kIsNotNegative) high = high + ((high & -by.right) >> 31);
  return (high + by.bias) >> by.right;
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Requantizer& by) {
  return scale<kIsNotNegative>(x << by.left, by.scaler);
}

#undef PLUCK_X86
