// SPDX-License-Identifier: Apache-2.0
// See norm_loops.h.

struct L2Normalize : ScalesBySquares {
  static constexpr bool kTakesWeights = false;

  template <class V>
  static PLUCK_ALWAYS_INLINE LineScaling<V> scaling(V center, Sums<V> sums,
                                                    const NormParameters& parameters) {
    return {center, vlimit_above(vrsqrt(sums.first), parameters.inverse_epsilon)};
  }
};

inline constexpr NormLoop l2_normalize_block = normalize_block<L2Normalize>;
