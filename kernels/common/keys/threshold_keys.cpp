// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/keys/threshold_keys.h"

#include "kernels/common/exact_number.h"

namespace pluck::detail {
namespace {

using Wide = std::uint64_t;

// How many whole steps of 2^`unit` fit in the magnitude; all ones if that overflows. For a negative
// number only the steps that stay short of it count. The number is not 0.
Wide steps_in(const ExactNumber& number, int unit) {
  const int shift = number.exponent - unit;
  const Wide shortfall = number.negative ? 1 : 0;
  if (shift < 0) return shift <= -64 ? 0 : (number.significand - shortfall) >> -shift;
  if (shift > __builtin_clzll(number.significand)) return kAllBits<Wide>;
  return (number.significand << shift) - shortfall;
}

// Likewise, counting the positive values of a float dtype: the result is the bits of the last.
Wide float_steps_in(const ExactNumber& number, Dtype dtype) {
  const FloatFormat format(dtype);
  const int biased = greater(leading_exponent(number) + format.top_exponent / 2, 1);
  if (biased >= format.top_exponent) {
    const bool is_plus_infinity =
        number.exponent == ExactNumber::kInfiniteExponent && !number.negative;
    return (static_cast<Wide>(format.top_exponent) << format.fraction_bits) -
           (is_plus_infinity ? 0 : 1);
  }
  return (static_cast<Wide>(biased - 1) << format.fraction_bits) +
         steps_in(number, format.unit(biased));
}

KeyRange keys_above_exact(Dtype dtype, const ExactNumber& number) {
  KeyRange range = keys_of_numbers(dtype);
  const bool is_float = is_floating(dtype);
  const Wide zero = is_float || is_signed_integer(dtype) ? (range.most >> 1) + 1 : 0;
  Wide steps = 0;
  if (number.significand != 0)
    steps = is_float ? float_steps_in(number, dtype) : steps_in(number, 0);
  if (number.negative && number.significand != 0) {
    range.least = static_cast<AnyKey>(zero - lesser(steps, zero));
  } else if (steps < range.most - zero) {
    range.least = static_cast<AnyKey>(zero + steps + 1);
  } else {
    range = {1, 0};
  }
  return range;
}

}  // namespace

KeyRange keys_of_numbers(Dtype dtype) {
  if (dtype == Dtype::boolean) return {0, 1};
  const AnyKey all = kAllBits<AnyKey> >> 8 * (sizeof(AnyKey) - dtype_size(dtype));
  return {0, is_floating(dtype) ? all - 1 : all};
}

KeyRange keys_above(Dtype dtype, double threshold) {
  const auto bits = bit_cast<std::uint64_t>(threshold);
  const auto upper = static_cast<std::uint32_t>(bits >> 32);
  const bool negative = upper >= kSignBit<std::uint32_t>;
  const int exponent = static_cast<int>(upper >> 20 & 0x7FF) - 1023;
  // The usual thresholds need only one word: the magnitude's whole steps, as in `steps_in`.
  const Wide magnitude = bits - (negative ? 1 : 0);
  if (!kPreferSize && dtype == Dtype::f32 && exponent > -126 && exponent < 128) {
    const std::uint32_t steps = static_cast<std::uint32_t>(magnitude >> 29) - ((1023U - 127) << 23);
    return {kSignBit<std::uint32_t> + (negative ? 0 - steps : steps + 1),
            kAllBits<std::uint32_t> - 1};
  }
  if (!kPreferSize && is_among(dtype, kShortIntegers & ~bit_of(Dtype::boolean)) && !negative &&
      exponent < 16) {
    const std::uint32_t most = dtype_size(dtype) == 1 ? UINT8_MAX : UINT16_MAX;
    const std::uint32_t whole = exponent < 0 ? 0 : (upper << 11 | 1U << 31) >> (31 - exponent);
    const std::uint32_t least = (is_signed_integer(dtype) ? most / 2 + 1 : 0) + whole + 1;
    if (least <= most) return {least, most};
  }
  return keys_above_exact(dtype, exact_number(bits, Dtype::f64));
}

KeyRange keys_above(Dtype dtype, float threshold) {
  return keys_above_exact(dtype, exact_number(bit_cast<std::uint32_t>(threshold), Dtype::f32));
}

}  // namespace pluck::detail
