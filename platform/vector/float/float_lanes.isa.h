// SPDX-License-Identifier: Apache-2.0
// The part of float_ops.h that all vectors share. The including file has defined `vfma` on vectors.

template <class... Rest>
PLUCK_ALWAYS_INLINE Vec<float> vpolynomial(Vec<float> x, float first, Rest... rest) {
  Vec<float> sum = splat(first);
  ((sum = vfma(sum, x, rest)), ...);
  return sum;
}

PLUCK_ALWAYS_INLINE bool all_positive_normal(Vec<float> v) {
  // Infinities and NaNs wrap to negative numbers, and negative ones to small positive numbers.
  return !any(vgreater(splat(2 * kLeastNormalBits), vcast<int32_t>(v) + kLeastNormalBits));
}

PLUCK_ALWAYS_INLINE Vec<float> vopaque(Vec<float> v) {
  __asm__("" : "+" PLUCK_FLOAT_REGISTER(v.raw));
  return v;
}
