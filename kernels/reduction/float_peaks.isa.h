// See float_peaks.h.

template <class V>
PLUCK_ALWAYS_INLINE V larger(V a, V b) {
  return {a.raw > b.raw ? a.raw : b.raw};
}

template <class V>
PLUCK_ALWAYS_INLINE float largest_lane(V v) {
  float largest = v.raw[0];
  PLUCK_UNROLL(8)
  for (std::size_t lane = 1; lane < sizeof v / sizeof largest; ++lane) {
    largest = largest > v.raw[lane] ? largest : v.raw[lane];
  }
  return largest;
}
