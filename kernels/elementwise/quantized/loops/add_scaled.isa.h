// SPDX-License-Identifier: Apache-2.0
// The loops of `add_quantized` and `sub_quantized`.

struct SumScalers {
  static SumScalers of(const BinaryScaling& scaling) {
    return {scaling.a_zero_point, scaling.b_zero_point, scaling.out_zero_point,
            scaler_of(scaling.multipliers[0]), scaler_of(scaling.multipliers[1])};
  }

  int32_t a_zero_point;
  int32_t b_zero_point;
  int32_t out_zero_point;
  Scaler b;
  Scaler out;
};

// The multiplier of `a` is one half, and so a shift.
template <bool kSubtracts, class V>
PLUCK_ALWAYS_INLINE V scaled_sum(V halved_a, V b, const SumScalers& scalers) {
  const V scaled_b = scale(b, scalers.b);
  return scale(kSubtracts ? halved_a - scaled_b : halved_a + scaled_b, scalers.out);
}

template <bool kSubtracts>
struct SumOfI16 : MapOp<SumScalers> {
  template <class V>
  V operator()(V a, V b) const {
    constexpr int kShift = kHeadroom<int16_t>;
    return by_halves(a, [&](auto half) PLUCK_INLINE_LAMBDA {
      return scaled_sum<kSubtracts>(widened<kShift - 1>(half, a), widened<kShift>(half, b), given);
    });
  }
};

template <bool kSubtracts, class V>
PLUCK_ALWAYS_INLINE V exact_sum(V a, V b, const SumScalers& scalers) {
  constexpr int kShift = kHeadroom<int8_t> - 16;
  return by_halves(a, [&](auto half) PLUCK_INLINE_LAMBDA {
    const auto x = centered<kShift - 1>(half, a, scalers.a_zero_point);
    const auto y = centered<kShift>(half, b, scalers.b_zero_point);
    return by_halves(x, [&](auto quarter) PLUCK_INLINE_LAMBDA {
      return scaled_sum<kSubtracts>(widened<16>(quarter, x), widened<16>(quarter, y), scalers) +
             scalers.out_zero_point;
    });
  });
}

#if PLUCK_PREFER_SIZE || defined(PLUCK_USES_HELIUM) || defined(PLUCK_USES_NEON)

template <bool kSubtracts>
struct SumOfI8 : MapOp<SumScalers> {
  template <class V>
  V operator()(V a, V b) const {
    return exact_sum<kSubtracts>(a, b, given);
  }
};

template <bool kSubtracts>
constexpr MapLoop kSumOfI8 = scaled_loop<SumOfI8<kSubtracts>, int8_t, int8_t, int8_t>;

#else

// Where no vector instruction rounds a product, TFLM's four roundings cost more than all else. So
// this estimates the result plus 1/2 as `a * a_weight + b * b_weight + bias`, with `point` bits of
// fraction, and follows TFLM only near a tie.
//
// Rounding a weight moves the estimate by at most 64 units, and TFLM's first three roundings move
// its result by under 8: in all less than `kMargin`, which is added. So a fraction of at least
// twice that rules out a tie.
struct SumEstimate {
  static constexpr int32_t kMargin = 256;
  // With a constant point, the shift is part of Arm's saturation. A vector needs ties to be rarer.
  static constexpr int32_t kLeastPoint = 16;
  static constexpr int32_t kMostPoint = PLUCK_HAS_VECTORS ? 22 : kLeastPoint;

  int32_t point() const { return kMostPoint == kLeastPoint ? kLeastPoint : chosen_point; }
  int32_t clear_of_ties() const { return (1 << point()) - 2 * kMargin; }

  int32_t a_weight;
  int32_t b_weight;
  int32_t bias;
  int32_t chosen_point;
  const SumScalers* exact;
};

template <bool kSubtracts>
SumEstimate estimate_of(const SumScalers& scalers) {
  using I32 = Scalar<int32_t>;
  // The weights must stay within 2^21, for the sum to fit. Else all is 0, which counts as a tie.
  const int32_t point = lesser<int32_t>(scalers.out.right + 2, SumEstimate::kMostPoint);
  if (point < SumEstimate::kLeastPoint) return {0, 0, 0, SumEstimate::kLeastPoint, &scalers};

  // At first they have 8 more bits, with which the zero points are weighed.
  const I32 fine_a = scalers.out.fraction >> (scalers.out.right + 4 - point);
  const I32 fine_b = scale(kSubtracts ? 0 - (fine_a << 1) : fine_a << 1, scalers.b);
  const int64_t offset =
      (int64_t{fine_a.raw} * scalers.a_zero_point + int64_t{fine_b.raw} * scalers.b_zero_point) >>
      8;
  const I32 bias =
      ((I32(scalers.out_zero_point) * 2 + 1) << (point - 1)) - static_cast<int32_t>(offset);
  return {((fine_a + 128) >> 8).raw, ((fine_b + 128) >> 8).raw, (bias + SumEstimate::kMargin).raw,
          point, &scalers};
}

template <bool kSubtracts>
struct SumOfI8 : MapOp<SumEstimate> {
  static constexpr bool kSaturates = true;

  template <class V>
  PLUCK_NOINLINE static V near_tie(V a, V b, const SumScalers& scalers) {
    return exact_sum<kSubtracts>(a, b, scalers);
  }

  Scalar<int32_t> operator()(Scalar<int8_t> narrow_a, Scalar<int8_t> narrow_b) const {
    const Scalar<int32_t> a = narrow_a.raw;
    const Scalar<int32_t> b = narrow_b.raw;
    Scalar<int32_t> sum = a * given.a_weight + given.bias;
    // Or the bias would be added last, and not by the first multiply.
    keep_in_register(sum.raw);
    sum = sum + b * given.b_weight;
    if (PLUCK_UNLIKELY((sum.raw & given.clear_of_ties()) == 0)) {
      sum = Scalar<int32_t>(clamp_to<int8_t>(near_tie(a, b, *given.exact).raw)) << given.point();
    }
    return sum >> given.point();
  }

#if PLUCK_HAS_VECTORS
  Vec<int8_t> operator()(Vec<int8_t> a, Vec<int8_t> b) const {
    Vec<int32_t> least_fraction = splat<int32_t>(INT32_MAX);
    const Vec<int8_t> estimate = by_halves(a, [&](auto half) PLUCK_INLINE_LAMBDA {
      const Vec<int16_t> x = widened(half, a);
      const Vec<int16_t> y = widened(half, b);
      return by_halves(x, [&](auto quarter) PLUCK_INLINE_LAMBDA {
        const auto sum = weighted_sum(quarter, x, given.a_weight, y, given.b_weight) + given.bias;
        least_fraction = vmin(least_fraction, sum & given.clear_of_ties());
        return sum >> given.point();
      });
    });
    const bool is_clear = PLUCK_LIKELY(!any(vequal(least_fraction, splat<int32_t>(0))));
    return is_clear ? estimate : near_tie(a, b, *given.exact);
  }
#endif
};

template <bool kSubtracts>
__attribute__((flatten)) void estimated_sum_loop(const MapBlock& block, const void* scaling) {
  const SumScalers scalers = SumScalers::of(scaling_at(scaling));
  const SumEstimate estimate = estimate_of<kSubtracts>(scalers);
  map_loop<SumOfI8<kSubtracts>, int8_t, int8_t, int8_t>(block, &estimate);
}

template <bool kSubtracts>
constexpr MapLoop kSumOfI8 = estimated_sum_loop<kSubtracts>;

#endif

template <bool kSubtracts>
MapLoop sum_loop(Dtype dtype) {
  if (is_built_among<PLUCK_BUILD_I8>(dtype)) return kSumOfI8<kSubtracts>;
  return is_built(Dtype::i16) ? scaled_loop<SumOfI16<kSubtracts>, int16_t, int16_t, int16_t>
                              : MapLoop();
}
