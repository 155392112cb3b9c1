// SPDX-License-Identifier: Apache-2.0
// The loops of `mul_quantized`.

struct ProductScalers {
  static ProductScalers of(const BinaryScaling& scaling) {
    return {scaling.a_zero_point, scaling.b_zero_point,
            requantizer_of(scaling.multipliers[0], scaling.out_zero_point)};
  }

  int32_t a_zero_point;
  int32_t b_zero_point;
  Requantizer out;
};

struct ProductOfI8 : MapOp<ProductScalers> {
  template <class V>
  V operator()(V a, V b) const {
    return by_halves(a, [&](auto half) PLUCK_INLINE_LAMBDA {
      const auto x = centered(half, a, given.a_zero_point);
      const auto y = centered(half, b, given.b_zero_point);
      return by_halves(x, [&](auto quarter) PLUCK_INLINE_LAMBDA {
        return scale(wide_product(quarter, x, y), given.out);
      });
    });
  }
};

// The multiplier is negated, since the square of -32768 is just too large for a `Scaler`.
struct ProductOfI16 : MapOp<ProductScalers> {
  template <class V>
  V operator()(V a, V b) const {
    return by_halves(a, [&](auto half) PLUCK_INLINE_LAMBDA {
      const auto product = wide_product(half, a, b);
      return scale(splat_like(product, 0) - product, given.out.scaler);
    });
  }
};

// For a multiplier of 1 or more, which no model has. A product beyond 16 bits saturates anyway.
struct GrowingProductOfI16 : MapOp<ProductScalers> {
  static constexpr MapForm kBestForm = MapForm::single;

  Scalar<int16_t> operator()(Scalar<int16_t> a, Scalar<int16_t> b) const {
    const Scalar<int32_t> product = clamp_to<int16_t>(a.raw * b.raw);
    return clamp_to<int16_t>(scale(product, given.out).raw);
  }
};

void i16_product_loop(const MapBlock& block, const void* scaling) {
  if (scaling_at(scaling).multipliers[0].shift > 0) {
    scaled_loop<GrowingProductOfI16, int16_t, int16_t, int16_t>(block, scaling);
  } else {
    scaled_loop<ProductOfI16, int16_t, int16_t, int16_t>(block, scaling);
  }
}

MapLoop product_loop(Dtype dtype) {
  if (is_built_among<PLUCK_BUILD_I8>(dtype))
    return scaled_loop<ProductOfI8, int8_t, int8_t, int8_t>;
  return is_built(Dtype::i16) ? i16_product_loop : nullptr;
}
