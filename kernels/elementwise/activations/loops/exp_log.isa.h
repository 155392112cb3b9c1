// SPDX-License-Identifier: Apache-2.0
// See exp_log.h. The polynomials are minimax fits for relative error.

// Adding this rounds to a whole number, and leaves that in the low bits as a biased exponent.
inline constexpr float kExponentShift = 0x1.8p23F + 127;

// 2^n, from n + kExponentShift. It is 0 for -127, and infinite for 128.
template <class V>
struct PowerOfTwo {
  PLUCK_ALWAYS_INLINE explicit PowerOfTwo(V shifted) : n(vopaque(shifted)), value(n) {
    value = vcast<float>(vcast<int32_t>(n) << 23);
    n = vopaque(n - kExponentShift);
  }

  V n;
  V value;
};

// x + kSign * n * ln 2, where the two nearly cancel. Unless it is fused, a product must be exact.
template <int kSign, class V>
PLUCK_ALWAYS_INLINE V add_ln2s(V x, V n) {
  if constexpr (kFuses<V>) return vfma(n, kSign * kLn2, x);
  return vopaque(n * (kSign * 0.693145752F) + x) + n * (kSign * 1.42860677e-6F);
}

// e^r for r in [0, ln 2].
template <class V>
PLUCK_ALWAYS_INLINE V exp_within_octave(V r) {
  return vpolynomial(r, 0.011669377F, 0.039062645F, 0.1675549F, 0.49987084F, 1.000006F, 1.0F);
}

// The exponent is rounded down, so that every normal result has a normal power of two.
template <class V>
PLUCK_ALWAYS_INLINE V exp_lanes(V x) {
  x = vlimit(x, -kExpUnderflow, 89);
  const PowerOfTwo<V> power(vopaque(vpolynomial(x, kLog2E, -0.49999997F)) + kExponentShift);
  return exp_within_octave(add_ln2s<-1>(x, power.n)) * power.value;
}

// 2^x, which is exact for a whole x.
template <class V>
PLUCK_ALWAYS_INLINE V exp2_lanes(V x) {
  x = vlimit(x, -126.5F, 128);
  const PowerOfTwo<V> power(vopaque(x + -0.49999F) + kExponentShift);
  return exp_within_octave((x - power.n) * kLn2) * power.value;
}

template <class V>
PLUCK_ALWAYS_INLINE V exp_of_negated(V z) {
  const PowerOfTwo<V> power(vpolynomial(z, -kLog2E, kExponentShift));
  const V r = add_ln2s<1>(z, power.n);
  return vpolynomial(r, -0.008312445F, 0.041890223F, -0.16667116F, 0.4999923F, -1.0F, 1.0F) *
         power.value;
}

// A number as 2^exponent * (1 + excess), where the second factor is within a factor of sqrt 2 of 1.
template <class V>
struct LogParts {
  V exponent;
  V excess;
};

template <class V>
PLUCK_ALWAYS_INLINE LogParts<V> parts_of_positive_normal(V x) {
  constexpr int32_t kRootOfHalfBits = 0x3F3504F3;
  const auto exponent = (vcast<int32_t>(x) - kRootOfHalfBits) >> 23;
  return {vfloat(exponent), vcast<float>(vcast<int32_t>(x) - (exponent << 23)) + -1.0F};
}

// Where the logarithm is not finite, the exponent is that logarithm.
template <class V>
PLUCK_ALWAYS_INLINE LogParts<V> parts_of_any(V x) {
  const auto size = vcast<int32_t>(x) & INT32_MAX;
  const auto zero = splat_like(size, 0);
  const auto least_normal = splat_like(size, kLeastNormalBits);
  // A subnormal is its bits times 2^-149.
  const LogParts<V> parts = parts_of_positive_normal(
      vcast<float>(select_greater(least_normal, size, vcast<int32_t>(vfloat(size)), size)));
  auto more = select_greater(least_normal, size, splat_like(size, bits_of(-149)), zero);
  more = select_greater(size, splat_like(size, kInfinityBits - 1), size, more);
  more = select_equal(size, zero, splat_like(size, kInfinityBits | INT32_MIN),
                      more | vcast<int32_t>(x) >> 31);
  return {parts.exponent + vcast<float>(more), parts.excess};
}

template <class V>
PLUCK_ALWAYS_INLINE V log_lanes(V x) {
  const auto [exponent, f] =
      PLUCK_LIKELY(all_positive_normal(x)) ? parts_of_positive_normal(x) : parts_of_any(x);
  return vfma(exponent, kLn2,
              f * vpolynomial(f, -0.100835145F, 0.16180107F, -0.17242661F, 0.1990692F, -0.24971287F,
                              0.33334714F, -0.5000032F, 1.0F));
}
