// SPDX-License-Identifier: Apache-2.0
// See float_extremes.h.

#if PLUCK_NOW_AVX2
#define PLUCK_COMBINE(name, a, b) \
  __asm__("v" name " {%2, %1, %0|%0, %1, %2}" : "=x"((a).raw) : "x"((a).raw), "x"((b).raw))
#else
#define PLUCK_COMBINE(name, a, b) __asm__(name " {%1, %0|%0, %1}" : "+x"((a).raw) : "x"((b).raw))
#endif

// These instructions give their second operand if either is a NaN.
template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> bounded(Vec<float> x, Vec<float> bound) {
  if constexpr (kGreater) PLUCK_COMBINE("maxps", bound, x);
  if constexpr (!kGreater) PLUCK_COMBINE("minps", bound, x);
  return bound;
}

template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> extreme(Vec<float> a, Vec<float> b) {
  const Vec<float> chosen = bounded<kGreater>(a, b);
  // A lane of all ones is a NaN.
  PLUCK_COMBINE("cmpunordps", b, b);
  return vcast<float>(vcast<int32_t>(chosen) | vcast<int32_t>(b));
}

#undef PLUCK_COMBINE
