// SPDX-License-Identifier: Apache-2.0
// See scaler.h, which includes this. Each 16-byte part of a vector has its own two halves.

#if PLUCK_NOW_AVX2
#define PLUCK_X86(name) _mm256_##name
#else
#define PLUCK_X86(name) _mm_##name
#endif

// That half of the lanes of `low` and `high`, as the low and high bits of wider ones.
template <bool kIsHigh, class T>
PLUCK_ALWAYS_INLINE auto paired(LaneHalf<kIsHigh> /*half*/, Vec<T> low, Vec<T> high) {
  zip_parts(low, high);
  return vcast<IntegerLike<T, 2 * sizeof(T)>>(kIsHigh ? high : low);
}

template <int kShift = 0, bool kIsHigh, class T>
PLUCK_ALWAYS_INLINE auto widened(LaneHalf<kIsHigh> half, Vec<T> v) {
  return paired(half, splat<T>(0), v) >> (8 * int{sizeof(T)} - kShift);
}

template <bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int32_t> wide_product(LaneHalf<kIsHigh> half, Vec<int16_t> a,
                                              Vec<int16_t> b) {
  return paired(half, a * b, from_native<int16_t>(PLUCK_X86(mulhi_epi16)(native(a), native(b))));
}

// `a * a_weight + b * b_weight`, for weights of up to 30 bits and a sign.
template <bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int32_t> weighted_sum(LaneHalf<kIsHigh> half, Vec<int16_t> a,
                                              int32_t a_weight, Vec<int16_t> b, int32_t b_weight) {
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

// The rounded high product of `x << left` and the fraction, plus the bias.
PLUCK_ALWAYS_INLINE Vec<int32_t> biased_product(Vec<int32_t> x, int left, const Scaler& by) {
#if PLUCK_NOW_AVX2
  // Doubling puts each result in the high half of its 64 bits, where one addition rounds and
  // biases.
  const __m256i doubled = native(x << (left + 1));
  const auto product = [&by](__m256i even_lanes) PLUCK_INLINE_LAMBDA {
    const uint64_t addend = uint64_t{static_cast<uint32_t>(by.bias)} << 32 | 0x80000000U;
    const __m256i wide = _mm256_mul_epi32(even_lanes, native(splat(by.fraction)));
    return native(from_native<uint64_t>(wide) + addend);
  };
  constexpr int kOddLanesDown = 0xF5;
  const __m256i even = _mm256_shuffle_epi32(product(doubled), kOddLanesDown);
  const __m256i odd = product(_mm256_shuffle_epi32(doubled, kOddLanesDown));
  return from_native<int32_t>(_mm256_blend_epi32(even, odd, 0xAA));
#else
  return multiply_high_wrapping(x << left, splat(by.fraction)) + by.bias;
#endif
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Scaler& by, int left = 0) {
  Vec<int32_t> sum = biased_product(x, left, by);
  if constexpr (!kIsNotNegative) {
    // A mask's lanes are -1.
    const int32_t least_not_lowered = by.sign != 0 ? by.bias : INT32_MIN;
    sum = sum + Vec<int32_t>{vgreater(splat(least_not_lowered), sum).raw};
  }
  return sum >> by.right;
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Requantizer& by) {
  return scale<kIsNotNegative>(x, by.scaler, by.left);
}

#undef PLUCK_X86
