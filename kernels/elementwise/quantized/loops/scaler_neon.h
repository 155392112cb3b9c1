// SPDX-License-Identifier: Apache-2.0
// See scaler.h, which includes this.
#pragma once

namespace pluck::detail::baseline {
namespace {

template <bool kIsHigh>
PLUCK_ALWAYS_INLINE int8x8_t half_of(LaneHalf<kIsHigh> /*half*/, Vec<int8_t> v) {
  return kIsHigh ? vget_high_s8(native<int8x16_t>(v)) : vget_low_s8(native<int8x16_t>(v));
}

template <bool kIsHigh>
PLUCK_ALWAYS_INLINE int16x4_t half_of(LaneHalf<kIsHigh> /*half*/, Vec<int16_t> v) {
  return kIsHigh ? vget_high_s16(native<int16x8_t>(v)) : vget_low_s16(native<int16x8_t>(v));
}

template <int kShift = 0, bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int16_t> widened(LaneHalf<kIsHigh> half, Vec<int8_t> v) {
  if constexpr (kShift == 0) {
    return from_native<int16_t>(vmovl_s8(half_of(half, v)));
  } else {
    return from_native<int16_t>(vshll_n_s8(half_of(half, v), kShift));
  }
}

template <int kShift = 0, bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int32_t> widened(LaneHalf<kIsHigh> half, Vec<int16_t> v) {
  if constexpr (kShift == 0) {
    return from_native<int32_t>(vmovl_s16(half_of(half, v)));
  } else {
    return from_native<int32_t>(vshll_n_s16(half_of(half, v), kShift));
  }
}

template <bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int32_t> wide_product(LaneHalf<kIsHigh> half, Vec<int16_t> a,
                                              Vec<int16_t> b) {
  return from_native<int32_t>(vmull_s16(half_of(half, a), half_of(half, b)));
}

PLUCK_ALWAYS_INLINE Vec<int8_t> narrowed(Vec<int16_t> low, Vec<int16_t> high) {
  return from_native<int8_t>(
      vcombine_s8(vqmovn_s16(native<int16x8_t>(low)), vqmovn_s16(native<int16x8_t>(high))));
}

PLUCK_ALWAYS_INLINE Vec<int16_t> narrowed(Vec<int32_t> low, Vec<int32_t> high) {
  return from_native<int16_t>(
      vcombine_s16(vqmovn_s32(native<int32x4_t>(low)), vqmovn_s32(native<int32x4_t>(high))));
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Scaler& by) {
  const Vec<int32_t> shift = splat<int32_t>(-by.right);
  Vec<int32_t> high = vmultiply_high(x, splat(by.fraction));
  // The shift is negative just where it rounds.
  if constexpr (!kIsNotNegative) high = high + ((high & shift) >> 31);
  return from_native<int32_t>(vrshlq_s32(native<int32x4_t>(high), native<int32x4_t>(shift)));
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Requantizer& by) {
  return scale<kIsNotNegative>(x << by.left, by.scaler) + by.zero_point;
}

}  // namespace
}  // namespace pluck::detail::baseline
