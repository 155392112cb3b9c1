// Vectors of 16-bit floats as the bits of f32, whatever the FPU's flush mode. Include
// half_lanes_arm.h first.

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
