// SPDX-License-Identifier: Apache-2.0
// See norm_loops.h.

// A NaN among the elements reaches the total, whatever it did to the peak.
struct Exponentials : AddingFold {
  template <class V>
  static PLUCK_ALWAYS_INLINE Sums<V> add(Sums<V> sums, V x, V peak) {
    return {sums.first + exp_of_negated(vlimit_above(peak - x, kExpUnderflow)), sums.second};
  }
};

// The `scale` is the logarithm of the total. Added to a large peak, it would lose its digits.
struct LogSoftmax {
  using Centering = Peak;
  using Spread = Exponentials;
  static constexpr bool kTakesWeights = false;
  static constexpr bool kTakesBiases = false;

  template <class V>
  static PLUCK_ALWAYS_INLINE V center(Sums<V> sums, const NormParameters& /*parameters*/) {
    return sums.first;
  }
  template <class V>
  static PLUCK_ALWAYS_INLINE LineScaling<V> scaling(V peak, Sums<V> sums,
                                                    const NormParameters& /*parameters*/) {
    return {peak, log_lanes(sums.first)};
  }
  template <class V>
  static PLUCK_ALWAYS_INLINE V apply(V x, LineScaling<V> scaling) {
    return vopaque(x - scaling.center) - scaling.scale;
  }
};

inline constexpr NormLoop log_softmax_block = normalize_block<LogSoftmax>;
