// SPDX-License-Identifier: Apache-2.0
// See float_extremes.h. Helium's instructions drop a NaN, so it is put back.

// `x` where it is a NaN, and elsewhere `other`.
PLUCK_ALWAYS_INLINE Vec<float> nan_or(Vec<float> x, Vec<float> other) {
#if defined(__clang__)
  // Clang's assembly cannot say that it changes the predicate.
  const Vec<int32_t> bits = vcast<int32_t>(x);
  return vcast<float>(
      select_greater(bits & INT32_MAX, splat(kInfinityBits), bits, vcast<int32_t>(other)));
#else
  __asm__("vcmp.f32 eq, %q1, %q1\n\tvpsel %q0, %q0, %q1" : "+w"(other.raw) : "w"(x.raw) : "p0");
  return other;
#endif
}

template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> bounded(Vec<float> x, Vec<float> bound) {
  const auto number =
      kGreater ? vmaxnmq_f32(native(x), native(bound)) : vminnmq_f32(native(x), native(bound));
  return nan_or(x, from_native<float>(number));
}

template <bool kGreater>
PLUCK_ALWAYS_INLINE Vec<float> extreme(Vec<float> a, Vec<float> b) {
  return nan_or(b, bounded<kGreater>(a, b));
}
