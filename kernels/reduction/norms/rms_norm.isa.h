// SPDX-License-Identifier: Apache-2.0
// See norm_loops.h.

struct RmsNorm : ScalesBySquares {
  static constexpr bool kTakesWeights = true;

  template <class V>
  static PLUCK_ALWAYS_INLINE LineScaling<V> scaling(V center, Sums<V> sums,
                                                    const NormParameters& parameters) {
    return {center, vrsqrt(sums.first * parameters.inverse_length + parameters.epsilon)};
  }
};

inline constexpr NormLoop rms_norm_block = normalize_block<RmsNorm>;
