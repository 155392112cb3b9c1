// SPDX-License-Identifier: Apache-2.0
// See float_peaks.h.

template <class V>
PLUCK_ALWAYS_INLINE V larger(V a, V b) {
  return {a.raw > b.raw ? a.raw : b.raw};
}

template <class V>
PLUCK_ALWAYS_INLINE float largest_lane(V v) {
  auto lanes = v.raw;
  PLUCK_UNROLL(3)
  for (std::size_t half = sizeof v / sizeof(float) / 2; half > 0; half /= 2) {
    PLUCK_UNROLL(4)
    for (std::size_t lane = 0; lane < half; ++lane) {
      lanes[lane] = lanes[lane] > lanes[lane + half] ? lanes[lane] : lanes[lane + half];
    }
  }
  return lanes[0];
}
