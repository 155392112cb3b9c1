// SPDX-License-Identifier: Apache-2.0
// See norm_loops.h.

struct Elements : AddingFold {
  template <class V>
  static PLUCK_ALWAYS_INLINE Sums<V> add(Sums<V> sums, V x, V /*center*/) {
    return {sums.first + x, sums.second};
  }
};

// Their squares, and themselves.
struct Deviations : AddingFold {
  static constexpr bool kHasSecond = true;

  template <class V>
  static PLUCK_ALWAYS_INLINE Sums<V> add(Sums<V> sums, V x, V center) {
    const V deviation = vopaque(x - center);
    return {vfma(deviation, deviation, sums.first), sums.second + deviation};
  }
};

// The corrected two-pass algorithm: the deviations from a first mean also say how far off it is.
struct LayerNorm {
  using Centering = Elements;
  using Spread = Deviations;
  static constexpr bool kTakesWeights = true;
  static constexpr bool kTakesBiases = true;

  template <class V>
  static PLUCK_ALWAYS_INLINE V center(Sums<V> sums, const NormParameters& parameters) {
    return sums.first * parameters.inverse_length;
  }
  template <class V>
  static PLUCK_ALWAYS_INLINE LineScaling<V> scaling(V center, Sums<V> sums,
                                                    const NormParameters& parameters) {
    const V offset = sums.second * parameters.inverse_length;
    // Rounding may take the variance of a constant line below zero.
    const V variance = vmagnitude(sums.first * parameters.inverse_length - offset * offset);
    return {center + offset, vrsqrt(variance + parameters.epsilon)};
  }
  template <class V>
  static PLUCK_ALWAYS_INLINE V apply(V x, LineScaling<V> scaling) {
    return vopaque(x - scaling.center) * scaling.scale;
  }
};

inline constexpr NormLoop layer_norm_block = normalize_block<LayerNorm>;
