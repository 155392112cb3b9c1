// SPDX-License-Identifier: Apache-2.0
// x^y as 2^(y log2 x). The exponent may be 128 in size, so the logarithm needs all of its 24 bits.

// The cases of C's `pow`, given the power of the size of x.
template <class V>
PLUCK_ALWAYS_INLINE V with_special_cases(V x, V y, V power) {
  const auto x_bits = vcast<int32_t>(x);
  const auto y_size = vcast<int32_t>(y) & INT32_MAX;
  const auto lanes = [&](int32_t bits) PLUCK_INLINE_LAMBDA { return splat_like(x_bits, bits); };

  // Large numbers are even, and so is INT32_MIN, at which this conversion saturates.
  const auto odd_bit = vtruncate(vcast<float>(y_size | INT32_MIN)) << 31;
  const auto if_whole = vcast<int32_t>(power) | (odd_bit & x_bits);
  // Less 1, the bits of -0 wrap, and those of other finite negative numbers are the least of all.
  const auto if_fraction = select_greater(lanes((kInfinityBits | INT32_MIN) - 1), x_bits - 1,
                                          lanes(kNanBits), vcast<int32_t>(power));
  auto result =
      select_equal(vcast<int32_t>(vnearest(vcast<float>(y_size))), y_size, if_whole, if_fraction);

  // 1 for -1 to an infinite power, and for anything to the power 0.
  const auto differences = (x_bits ^ bits_of(-1)) | (y_size ^ kInfinityBits);
  result = select_equal(differences, lanes(0), lanes(kOneBits), result);
  return vcast<float>(select_greater(lanes(kLeastNormalBits), y_size, lanes(kOneBits), result));
}

// The loop would have five copies of it, and too few registers for its constants.
template <class V>
PLUCK_NOINLINE V pow_lanes(V x, V y) {
  const bool is_usual = all_positive_normal(x);
  const auto [exponent, f] =
      PLUCK_LIKELY(is_usual) ? parts_of_positive_normal(x) : parts_of_any(vmagnitude(x));
  const V log2 = vfma(f,
                      vpolynomial(f, 0.1258435F, -0.2067875F, 0.21548076F, -0.23901485F, 0.2879535F,
                                  -0.36070058F, 0.48090896F, -0.7213474F, 1.442695F),
                      exponent);
  // 1 to any power is 1, even to a NaN.
  const auto bits = vcast<int32_t>(x);
  const V power = exp2_lanes(vcast<float>(select_equal(
      bits, splat_like(bits, kOneBits), splat_like(bits, 0), vcast<int32_t>(y * log2))));
  return PLUCK_LIKELY(is_usual) ? power : with_special_cases(x, y, power);
}

struct Pow : MapOp<> {
  static constexpr MapForm kBestForm = kHasFloatVectors ? MapForm::vector : MapForm::single;

  template <class V>
  V operator()(V x, V y) const {
    return pow_lanes(x, y);
  }
};

// Models take squares, cubes and square roots far more often than any other power.
template <int kExponent>
struct WholePower : MapOp<> {
  template <class V>
  V operator()(V x) const {
    return kExponent == 2 ? x * x : x * x * x;
  }
};

// Unlike a root, these powers of -0 and -inf are those of +0 and +inf.
template <bool kInverse>
struct RootPower : MapOp<> {
  static constexpr MapForm kBestForm = kHasVectorDivision ? MapForm::vector : MapForm::single;

  template <class V>
  V operator()(V x) const {
    const auto bits = vcast<int32_t>(x);
    const auto infinity = splat_like(bits, kInfinityBits);
    x = vcast<float>(select_equal(bits, infinity | INT32_MIN, infinity, bits));
    if constexpr (kInverse) {
      return vmagnitude(vrsqrt(x));
    } else {
      return vmagnitude(vsqrt(x));
    }
  }
};

// `exponent` is that of all elements, or 0 if they may differ.
MapLoop pow_loop([[maybe_unused]] float exponent) {
  if constexpr (!kPreferSize) {
    if (bits_of(exponent) == bits_of(2)) return float_loop<WholePower<2>, float>;
    if (bits_of(exponent) == bits_of(3)) return float_loop<WholePower<3>, float>;
    if (bits_of(exponent) == bits_of(0.5F)) return float_loop<RootPower<false>, float>;
    if (bits_of(exponent) == bits_of(-0.5F)) return costly_loop<RootPower<true>>;
  }
  return float_loop<Pow, float, float>;
}
