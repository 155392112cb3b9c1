// SPDX-License-Identifier: Apache-2.0
// See float_extremes.h.

// One float goes through a vector too, so that the choice between -0 and +0 does not depend on
// where threads cut a row.
template <bool kGreater, class T, std::enable_if_t<kHasFloatVectors && sizeof(T) == 4, int> = 0>
PLUCK_ALWAYS_INLINE Scalar<T> extreme(Scalar<T> a, Scalar<T> b) {
  return extreme<kGreater>(splat(a.raw), splat(b.raw)).raw[0];
}

template <bool kGreater, class T, std::enable_if_t<kHasFloatVectors && sizeof(T) == 4, int> = 0>
PLUCK_ALWAYS_INLINE Scalar<T> bounded(Scalar<T> x, Scalar<T> bound) {
  return bounded<kGreater>(splat(x.raw), splat(bound.raw)).raw[0];
}
