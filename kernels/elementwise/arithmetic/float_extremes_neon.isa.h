// SPDX-License-Identifier: Apache-2.0
// See float_extremes.h. AArch64's instructions spread a NaN by themselves.

template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> extreme(Vec<float> a, Vec<float> b) {
  if constexpr (kGreater) __asm__("fmax %0.4s, %0.4s, %1.4s" : "+w"(a.raw) : "w"(b.raw));
  if constexpr (!kGreater) __asm__("fmin %0.4s, %0.4s, %1.4s" : "+w"(a.raw) : "w"(b.raw));
  return a;
}

template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> bounded(Vec<float> x, Vec<float> bound) {
  return extreme<kGreater>(x, bound);
}
