// SPDX-License-Identifier: Apache-2.0
// See float_extremes.h. This form needs no FPU.

template <bool kGreater>
PLUCK_ALWAYS_INLINE Scalar<float> bounded(Scalar<float> x, Scalar<float> bound) {
  // As integers, two negative floats are in the opposite order.
  const bool is_below =
      (bits_of(x.raw) < bits_of(bound.raw)) != ((bits_of(x.raw) & bits_of(bound.raw)) < 0);
  return is_below == kGreater && !is_nan(x.raw) ? bound : x;
}

template <bool kGreater>
PLUCK_ALWAYS_INLINE Scalar<float> extreme(Scalar<float> a, Scalar<float> b) {
  return is_nan(b.raw) ? b : bounded<kGreater>(a, b);
}
