// SPDX-License-Identifier: Apache-2.0
// See activation_lanes.h. The polynomials are minimax fits.

// With the exponential of minus the size of x, nothing overflows and small results stay precise.
template <class V>
PLUCK_ALWAYS_INLINE V sigmoid_lanes(V x) {
  const V e = exp_of_negated(vlimit_above(vmagnitude(x), kExpUnderflow));
  const V upper = vquotient(splat_like(x, 1), e + 1.0F);
  return select_by_sign(x, e * upper, upper);
}

// x times a ratio of polynomials in its square. From 8 on the ratio stays, so the product passes 1.
template <class V>
PLUCK_ALWAYS_INLINE V tanh_lanes(V x) {
  const V square = vlimit_above(x * x, 64);
  const V above = vpolynomial(square, 1.1475153e-5F, 0.0029558113F, 0.12930357F, 1.0F);
  const V below = vpolynomial(square, 2.4732452e-7F, 0.00023931544F, 0.0238358F, 0.4626361F, 1.0F);
  return vlimit(x * vquotient(above, below), -1, 1);
}

template <class V>
PLUCK_ALWAYS_INLINE V hard_swish_lanes(V x) {
  return x * (vopaque(vlimit(x, -3, 3) + 3.0F) * (1.0F / 6));
}

// max(x, 0) less z times the normal distribution's tail beyond z, where z is the size of x. The
// polynomial is minus the tail's logarithm: closely up to 6, and at 14.5 it makes the tail 0.
template <class V>
PLUCK_ALWAYS_INLINE V gelu_lanes(V x) {
  const V z = vlimit_above(vmagnitude(x), 14.5F);
  const V tail = exp_of_negated(vpolynomial(z, -1.9748262e-5F, 0.0005041377F, -0.0055013224F,
                                            0.036860056F, 0.31812394F, 0.7979079F, kLn2));
  return select_by_sign(x, splat_like(x, -0.0F), x) - z * tail;
}

// (1 + tanh u) / 2 is the sigmoid of 2u, and 2u is sqrt(8 / pi) * (x + 0.044715 x^3).
template <class V>
PLUCK_ALWAYS_INLINE V tanh_gelu_lanes(V x) {
  return x * sigmoid_lanes(x * vpolynomial(x * x, 0.071354816F, 1.5957691F));
}

// The sign bit alone would take -0 for negative.
template <class V, class Slope>
PLUCK_ALWAYS_INLINE V prelu_lanes(V x, Slope slope) {
  const auto bits = vcast<uint32_t>(x);
  return vcast<float>(
      select_greater(bits, splat_like(bits, kF32SignBit), vcast<uint32_t>(x * slope), bits));
}

// One lane stays in the FPU, and multiplies only if it must.
template <class Slope>
PLUCK_ALWAYS_INLINE Scalar<float> prelu_lanes(Scalar<float> x, Slope slope) {
  return bit_cast<uint32_t>(x.raw) > kF32SignBit ? x * slope : x;
}
