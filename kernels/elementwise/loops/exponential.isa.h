// SPDX-License-Identifier: Apache-2.0
// `decay` of exponential.h, for a vector or a scalar.

template <class V>
PLUCK_ALWAYS_INLINE V add_to_product(V product, float term) {
  PLUCK_ROUND_NOW(product.raw);
  return product + term;
}

// Where `decay_by_octaves` has become 0.
inline constexpr float kDecayOctaves = 95;

// 2^-t, for t in [0, kDecayOctaves], as 2^n * 2^f with f in (0, 1]. The polynomial has positive
// terms and is exactly 2 at 1, so the whole is monotonic. No step gives a subnormal that matters,
// even after division by 2^31.
template <class V>
PLUCK_ALWAYS_INLINE V decay_by_octaves(V t) {
  constexpr float kUnit = 2147483648.0F;
  const auto whole = vtruncate_small(t);
  const V f = (vfloat(whole) + 1.0F) - t;
  V power = add_to_product(f * (0.0018793176F * kUnit), 0.008990997F * kUnit);
  power = add_to_product(power * f, 0.055818673F * kUnit);
  power = add_to_product(power * f, 0.24015927F * kUnit);
  power = add_to_product(power * f, 0.6931517F * kUnit);
  power = add_to_product(power * f, kUnit);
  return power * vcast<float>((splat_like(whole, 95) - whole) << 23);
}

template <class V>
PLUCK_ALWAYS_INLINE V decay_lanes(V x) {
  const auto size = vcast<int32_t>(x * kLog2E) & INT32_MAX;
  return decay_by_octaves(vcast<float>(vmin(size, splat_like(size, bits_of(kDecayOctaves)))));
}
