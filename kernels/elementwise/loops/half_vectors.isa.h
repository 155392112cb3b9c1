// SPDX-License-Identifier: Apache-2.0
// Vectors of 16-bit floats to and from the bits of f32, whatever the FPU's flush mode. Include
// half_lanes_arm.h and float_bits.h first.

// `half` has the 16 bits in lanes of 32.
template <Dtype kDtype, class V>
PLUCK_ALWAYS_INLINE V widen_lanes(V half) {
  if constexpr (kDtype == Dtype::bf16) return half << 16;
#if defined(PLUCK_CONVERTS_F16_LANES)
  return widen_f16_lanes(half);
#else
  const V magnitude = half & 0x7FFF;
  const V subnormal = vcast<int32_t>(vfloat(magnitude) * 0x1p-24F);
  const V rebias =
      select_greater(magnitude, splat_like(half, 0x7BFF), splat_like(half, (255 - 31) << 23),
                     splat_like(half, (127 - 15) << 23));
  return ((half ^ magnitude) << 16) |
         select_greater(magnitude, splat_like(half, 0x3FF), (magnitude << 13) + rebias, subnormal);
#endif
}

// The low 16 bits of each lane are the result.
template <Dtype kDtype, class V>
PLUCK_ALWAYS_INLINE V narrow_lanes(V single) {
  const V magnitude = single & INT32_MAX;
  const V infinity = splat_like(single, kInfinityBits);
  if constexpr (kDtype == Dtype::bf16) {
    return select_greater(magnitude, infinity, single | kNanBits,
                          single + 0x7FFF + (single >> 16 & 1)) >>
           16;
  }
#if defined(PLUCK_CONVERTS_F16_LANES)
  return narrow_f16_lanes(single);
#else
  const V finite = vmin(magnitude, splat_like(single, power_of_two_bits(16)));
  const V normal = (finite + (0xFFF - ((127 - 15) << 23)) + (finite >> 13 & 1)) >> 13;
  // The last place of 0.5 is that of a subnormal f16, so the addition rounds.
  const V subnormal = vcast<int32_t>(vcast<float>(finite) + 0.5F) - power_of_two_bits(-1);
  const V number =
      select_greater(splat_like(single, power_of_two_bits(-14)), finite, subnormal, normal);
  return (single ^ magnitude) >> 16 |
         select_greater(magnitude, infinity, splat_like(single, 0x7E00), number);
#endif
}
