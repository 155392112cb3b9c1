// SPDX-License-Identifier: Apache-2.0
// The loop of `prelu_quantized`.

struct PreluScalers {
  static PreluScalers of(const BinaryScaling& scaling) {
    return {scaling.a_zero_point, scaling.b_zero_point,
            requantizer_of(scaling.multipliers[0], scaling.out_zero_point),
            requantizer_of(scaling.multipliers[1], scaling.out_zero_point)};
  }

  int32_t data_zero_point;
  int32_t slope_zero_point;
  Requantizer positive;
  Requantizer negative;
};

struct QuantizedPrelu : MapOp<PreluScalers> {
  template <class V>
  V operator()(V data, V slope) const {
    return by_halves(data, [&](auto half) PLUCK_INLINE_LAMBDA {
      const auto x = centered(half, data, given.data_zero_point);
      const auto positive = [&](auto quarter) PLUCK_INLINE_LAMBDA {
        return scale<kNotNegative>(widened(quarter, x), given.positive);
      };
      const auto negative = [&](auto quarter) PLUCK_INLINE_LAMBDA {
        const auto factor = centered(half, slope, given.slope_zero_point);
        return scale(wide_product(quarter, x, factor), given.negative);
      };
      if constexpr (!kSuperscalar && std::is_same_v<V, Scalar<int8_t>>) {
        return x.raw < 0 ? negative(half) : positive(half);
      } else {
        const auto below = by_halves(x, negative);
        return select_greater(splat_like(x, 0), x, below, by_halves(x, positive));
      }
    });
  }
};

MapLoop prelu_loop() { return scaled_loop<QuantizedPrelu, int8_t, int8_t, int8_t>; }
