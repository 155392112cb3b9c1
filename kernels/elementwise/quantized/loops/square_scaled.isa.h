// SPDX-License-Identifier: Apache-2.0
// The loops of `squared_difference_quantized`. Both inputs, once scaled, and their difference fit
// 16 bits.

struct SquareScalers {
  static SquareScalers of(const BinaryScaling& scaling) {
    return {scaling.a_zero_point, scaling.b_zero_point, scaling.out_zero_point,
            scaler_of(scaling.multipliers[0]), requantizer_of(scaling.multipliers[1], 0)};
  }

  int32_t a_zero_point;
  int32_t b_zero_point;
  int32_t out_zero_point;
  Scaler b;
  // Without the zero point, for which a long right shift leaves no room.
  Requantizer out;
};

template <class WhichHalf, class V>
PLUCK_ALWAYS_INLINE auto scaled_b(WhichHalf half, V b, const SquareScalers& scalers) {
  const auto y = centered<7>(half, b, scalers.b_zero_point);
  return by_halves(
      y, [&](auto quarter) PLUCK_INLINE_LAMBDA { return scale(widened(quarter, y), scalers.b); });
}

template <class V>
PLUCK_ALWAYS_INLINE V scaled_square(V difference, const SquareScalers& scalers) {
  return by_halves(difference, [&](auto half) PLUCK_INLINE_LAMBDA {
    return scale<kNotNegative>(wide_product(half, difference, difference), scalers.out.scaler) +
           scalers.out_zero_point;
  });
}

// The multiplier of `a` is one half, and so a shift.
struct SquaredDifference : MapOp<SquareScalers> {
  template <class V>
  V operator()(V a, V b) const {
    return by_halves(a, [&](auto half) PLUCK_INLINE_LAMBDA {
      const auto y = scaled_b(half, b, given);
      return scaled_square(centered<6>(half, a, given.a_zero_point) - y, given);
    });
  }
};

// For a `b` that stays the same along a row, as a mean does.
struct SquaredDifferenceByRows : MapOp<SquareScalers> {
  void start_row(const MapBlock& block, std::ptrdiff_t row) {
    const Scalar<int8_t> b = load_at<int8_t>(block.at(2, row));
    center = (scaled_b(LaneHalf<false>(), b, given) + (Scalar(given.a_zero_point) << 6)).raw;
  }

  template <class V>
  V operator()(V a) const {
    return by_halves(a, [&](auto half) PLUCK_INLINE_LAMBDA {
      const auto x = widened<6>(half, a);
      return scaled_square(x - static_cast<typename decltype(x)::Lane>(center), given);
    });
  }

  int32_t center;
};

// For a multiplier of 1 or more, which no model has. A square beyond 16 bits saturates anyway.
struct GrowingSquaredDifference : MapOp<SquareScalers> {
  static constexpr MapForm kBestForm = MapForm::single;

  Scalar<int8_t> operator()(Scalar<int8_t> a, Scalar<int8_t> b) const {
    constexpr LaneHalf<false> kWhole;
    const auto difference = centered<6>(kWhole, a, given.a_zero_point) - scaled_b(kWhole, b, given);
    const Scalar<int32_t> square = clamp_to<int16_t>((difference * difference).raw);
    return clamp_to<int8_t>((scale(square, given.out) + given.out_zero_point).raw);
  }
};

void square_loop(const MapBlock& block, const void* scaling) {
  if (scaling_at(scaling).multipliers[1].shift > 0) {
    scaled_loop<GrowingSquaredDifference, int8_t, int8_t, int8_t>(block, scaling);
  } else if (!kPreferSize && block.inner.step[2] == 0) {
    scaled_loop<SquaredDifferenceByRows, int8_t, int8_t>(block, scaling);
  } else {
    scaled_loop<SquaredDifference, int8_t, int8_t, int8_t>(block, scaling);
  }
}
