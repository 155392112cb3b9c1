// SPDX-License-Identifier: Apache-2.0
// See fixed_point.h. `V` is a `Vec<int32_t>` or a `Scalar<int32_t>`.

// `x / 2^bits`, rounded half away from zero: gemmlowp's `RoundingDivideByPOT`. `bits` is 0 to 31.
template <class V>
PLUCK_ALWAYS_INLINE V rounding_shift(V x, int bits) {
  const auto mask = static_cast<int32_t>((uint32_t{1} << bits) - 1);
  const V threshold = splat_like(x, mask >> 1) - (x >> 31);
  return (x >> bits) - ((threshold - (x & mask)) >> 31);
}

// TFLM's `MultiplyByQuantizedMultiplier`, which rounds twice. Where its left shift overflows, this
// gives some value. Any `multiplier` is safe, even one that is not valid.
template <class V>
PLUCK_ALWAYS_INLINE V rescale(V x, Multiplier multiplier) {
  const int shift = lesser<int32_t>(greater<int32_t>(multiplier.shift, -31), 31);
  const V high = vmultiply_high(x << greater(shift, 0), splat_like(x, multiplier.fraction));
  return rounding_shift(high, greater(-shift, 0));
}
