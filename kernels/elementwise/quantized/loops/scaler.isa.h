// SPDX-License-Identifier: Apache-2.0
// See scaler.h.

#if PLUCK_HAS_VECTORS
template <class T, class Function>
PLUCK_ALWAYS_INLINE Vec<T> by_halves(Vec<T> /*lanes*/, Function function) {
  const auto low = function(LaneHalf<false>());
  return narrowed(low, function(LaneHalf<true>()));
}
#endif

template <class T, class Function>
PLUCK_ALWAYS_INLINE Scalar<T> by_halves(Scalar<T> /*lane*/, Function function) {
  const int32_t wide = function(LaneHalf<false>()).raw;
  if constexpr (sizeof(T) < sizeof wide) {
    return clamp_to<T>(wide);
  } else {
    return wide;
  }
}

template <int kShift = 0, class T>
PLUCK_ALWAYS_INLINE Scalar<int32_t> widened(LaneHalf<false> /*half*/, Scalar<T> v) {
  return Scalar<int32_t>(v.raw) << kShift;
}

template <class T>
PLUCK_ALWAYS_INLINE Scalar<int32_t> wide_product(LaneHalf<false> half, Scalar<T> a, Scalar<T> b) {
  return widened(half, a) * widened(half, b);
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Scalar<int32_t> scale(Scalar<int32_t> x, const Scaler& by) {
  return scale_doubled<kIsNotNegative>(x << 1, by);
}

template <bool kIsNotNegative = false>
PLUCK_ALWAYS_INLINE Scalar<int32_t> scale(Scalar<int32_t> x, const Requantizer& by) {
  return scale_doubled<kIsNotNegative>(x << (by.left + 1), by.scaler);
}

template <class V, class Number>
PLUCK_ALWAYS_INLINE V minus(V v, Number number) {
  return v - number;
}

// That half of the i8 lanes `v`, less their zero point, and then shifted left by up to 7 bits.
template <int kShift = 0, class WhichHalf, class V>
PLUCK_ALWAYS_INLINE auto centered(WhichHalf half, V v, int32_t zero_point) {
  const auto wide = widened<kShift>(half, v);
  return minus(wide,
               static_cast<typename decltype(wide)::Lane>((Scalar(zero_point) << kShift).raw));
}
