// SPDX-License-Identifier: Apache-2.0
// The loops of `clamp`.

template <bool kHasHigh>
struct ClampFloats : MapOp<ClampBounds> {
  template <class V>
  V operator()(V x) const {
    const auto low = bit_cast<float>(static_cast<uint32_t>(given.low));
    const auto high = bit_cast<float>(static_cast<uint32_t>(given.high));
    x = bounded<true>(x, splat_like(x, low));
    return kHasHigh ? bounded<false>(x, splat_like(x, high)) : x;
  }
};

MapLoop clamp_loop(Dtype dtype, bool has_high) {
  if (!is_built_as_f32(dtype)) return integer_loop<ClampIntegers, 1>(dtype);
  // Without vectors, a ReLU would spend half of its time on the bound that it lacks.
  if (!kPreferSize && !kHasFloatVectors && !has_high)
    return map_loop<ClampFloats<false>, float, float>;
  return map_loop<ClampFloats<true>, float, float>;
}
