// SPDX-License-Identifier: Apache-2.0
// The loops of `quantize`. Results are the same on every path.

template <class V>
auto rounded_quotient(V x, V scale, Rounding rounding) {
  const V ratio = vdivide(x, scale);
  if (rounding == Rounding::half_even) return vround(ratio);
  // Adding 0.5 itself would round the float just below it up to 1.
  constexpr int32_t kAlmostHalf = power_of_two_bits(-1) - 1;
  return vtruncate(ratio + vcast<float>((vcast<int32_t>(ratio) & INT32_MIN) | kAlmostHalf));
}

// The result, but for its saturation to `To`. It has at most two more bits.
template <class To, class V>
auto quantized(V x, Quantization quantization, Rounding rounding) {
  if constexpr (kHasVectorDivision || std::is_same_v<V, Scalar<float>>) {
    constexpr int32_t kSpan = 1 << 8 * sizeof(To);
    const auto whole = rounded_quotient(x, splat_like(x, quantization.scale), rounding);
    return vmin(vmax(whole, splat_like(whole, -kSpan)), splat_like(whole, kSpan)) +
           quantization.zero_point;
  } else {
    auto whole = vcast<int32_t>(x);
    PLUCK_UNROLL(4)
    for (std::size_t i = 0; i < sizeof x / sizeof(float); ++i) {
      whole.raw[i] = quantized<To, Scalar<float>>(x.raw[i], quantization, rounding).raw;
    }
    return whole;
  }
}

// A division takes 14 cycles on Cortex-M, and Helium has none for vectors. So this multiplies, to
// estimate x / scale + zero_point + 1/2 in fixed point, and divides only near a tie.
//
// Within the range of `To` all terms are below 2^30 units. There the factor's rounding moves the
// estimate by at most 64, and those of the product, the sum and the true quotient by 32 each: less
// than `kMargin`, which is added. So a fraction of at least twice that rules out a tie, and the
// whole part is the result of either rounding. Beyond the range both saturate. A NaN converts to a
// fraction of 0, as does an overflow unless it saturates upwards.
template <class To>
struct Quantize : ScalingOp {
  static constexpr bool kSaturates = true;
  static constexpr int kPoint = 30 - 8 * sizeof(To);
  static constexpr int32_t kMargin = 256;
  static constexpr int32_t kClearOfTies = (1 << kPoint) - 2 * kMargin;

  void start_row(const MapBlock& block, std::ptrdiff_t row) {
    ScalingOp::start_row(block, row);
    const auto [scale, zero_point] = given.quantization;
    const int32_t bits = bits_of(vdivide(Scalar<float>(1 << kPoint), scale).raw);
    // With so small a scale it may overflow, or a flushed subnormal matter. A NaN always divides.
    factor = bit_cast<float>(bits_of(scale) < power_of_two_bits(-100) ? bits | kNanBits : bits);
    bias = static_cast<float>((2 * zero_point + 1) * (1 << (kPoint - 1)) + kMargin);
  }

  template <class V>
  PLUCK_NOINLINE static auto divide(V x, float scale, int32_t zero_point, Rounding rounding) {
    return quantized<To>(x, {scale, zero_point}, rounding) << kPoint;
  }

  template <class V>
  auto operator()(V x) const {
    const auto [scale, zero_point] = given.quantization;
    // Of 16-bit results 3% lie near a tie, and mispredicting those costs more than dividing all.
    if constexpr (kHasVectorDivision && sizeof(To) == 2) {
      return quantized<To>(x, given.quantization, given.rounding);
    } else if constexpr (std::is_same_v<V, Scalar<float>>) {
      const auto fixed = vtruncate(x * factor + bias);
      const bool is_clear = PLUCK_LIKELY((fixed.raw & kClearOfTies) != 0);
      return (is_clear ? fixed : divide(x, scale, zero_point, given.rounding)) >> kPoint;
    } else {
      const auto fixed = vtruncate_small(x * factor + bias);
      const bool is_clear = PLUCK_LIKELY(!any(vequal(fixed & kClearOfTies, splat_like(fixed, 0))));
      return (is_clear ? fixed : divide(x, scale, zero_point, given.rounding)) >> kPoint;
    }
  }

  float factor;
  float bias;
};

struct QuantizeHalf : ScalingOp {
  static constexpr MapForm kBestForm = MapForm::single;
  static constexpr bool kSaturates = true;

  Scalar<int32_t> operator()(Scalar<uint16_t> x) const {
    const auto bits = given.floats == Dtype::f16 ? f16_to_f32_bits(x.raw) : bf16_to_f32_bits(x.raw);
    return quantized<int16_t>(vcast<float>(Scalar(bits)), given.quantization, given.rounding);
  }
};

struct QuantizeByElements : MapOp<Scaling> {
  static constexpr MapForm kBestForm = kHasVectorDivision ? MapForm::vector : MapForm::unrolled;
  static constexpr bool kExpectsRepeats = false;
  static constexpr bool kSaturates = true;

  template <class V>
  auto operator()(V x, V scale) const {
    return rounded_quotient(x, scale, given.rounding);
  }
};

template <class To>
MapLoop loop_to(Dtype from) {
  if (is_built_among<kHalfDtypes>(from)) return map_loop<QuantizeHalf, To, uint16_t>;
  return map_loop<Quantize<To>, To, float>;
}

MapLoop row_loop(Dtype from, Dtype to) {
  if (is_built_among<PLUCK_BUILD_I8>(to)) return loop_to<int8_t>(from);
  if (is_built_among<PLUCK_BUILD_U8>(to)) return loop_to<uint8_t>(from);
  if (is_built_among<PLUCK_BUILD_I16>(to)) return loop_to<int16_t>(from);
  return is_built_among<PLUCK_BUILD_U16>(to) ? loop_to<uint16_t>(from) : nullptr;
}

// For weights and activations whose zero points are 0.
MapLoop element_loop(Dtype from, Dtype to) {
  using Op = QuantizeByElements;
  if (from != Dtype::f32) return nullptr;
  if (is_built_among<PLUCK_BUILD_I8>(to)) return map_loop<Op, int8_t, float, float>;
  return is_built_among<PLUCK_BUILD_I16>(to) ? map_loop<Op, int16_t, float, float> : nullptr;
}
