// SPDX-License-Identifier: Apache-2.0
// See scaler.h, which includes this. The halves of a vector are its even and its odd lanes.
#pragma once

namespace pluck::detail::baseline {
namespace {

template <int kShift = 0, bool kIsHigh, class T>
PLUCK_ALWAYS_INLINE auto widened(LaneHalf<kIsHigh> /*half*/, Vec<T> v) {
  using Wide = IntegerLike<T, 2 * sizeof(T)>;
  if constexpr (kShift == 0) {
    return from_native<Wide>(kIsHigh ? vmovltq(native(v)) : vmovlbq(native(v)));
  } else if constexpr (sizeof(T) == 1) {
    return from_native<Wide>(kIsHigh ? vshlltq_n_s8(native(v), kShift)
                                     : vshllbq_n_s8(native(v), kShift));
  } else {
    return from_native<Wide>(kIsHigh ? vshlltq_n_s16(native(v), kShift)
                                     : vshllbq_n_s16(native(v), kShift));
  }
}

template <bool kIsHigh>
PLUCK_ALWAYS_INLINE Vec<int32_t> wide_product(LaneHalf<kIsHigh> /*half*/, Vec<int16_t> a,
                                              Vec<int16_t> b) {
  return from_native<int32_t>(kIsHigh ? vmulltq_int(native(a), native(b))
                                      : vmullbq_int(native(a), native(b)));
}

// The intrinsics would copy `low` first.
template <class T>
PLUCK_ALWAYS_INLINE auto narrowed(Vec<T> low, Vec<T> high) {
  auto lanes = native(low);
  __asm__("vqmovnb.s%c1 %q0, %q0" : "+w"(lanes) : "n"(8 * sizeof(T)));
  __asm__("vqmovnt.s%c2 %q0, %q1" : "+w"(lanes) : "w"(native(high)), "n"(8 * sizeof(T)));
  return from_native<IntegerLike<T, sizeof(T) / 2>>(lanes);
}

// These forms take their numbers from core registers, and so spare the eight vector registers.
PLUCK_ALWAYS_INLINE Vec<int16_t> minus(Vec<int16_t> v, int16_t number) {
  return from_native<int16_t>(vsubq_n_s16(native(v), number));
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Scaler& by) {
  int32x4_t high = vqrdmulhq_n_s32(native(x), by.fraction);
  // The high word of a negative lane times 1 is -1.
  if constexpr (!kIsNotNegative) high = vqdmlahq_n_s32(high, high, by.sign & 1);
  return from_native<int32_t>(vrshlq_n_s32(high, -by.right));
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Vec<int32_t> scale(Vec<int32_t> x, const Requantizer& by) {
  const auto shifted = from_native<int32_t>(vshlq_r_s32(native(x), by.left));
  const auto scaled = native(scale<kIsNotNegative>(shifted, by.scaler));
  return from_native<int32_t>(vaddq_n_s32(scaled, by.zero_point));
}

}  // namespace
}  // namespace pluck::detail::baseline
