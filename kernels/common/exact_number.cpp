// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/exact_number.h"

#include "kernels/common/element_bits.h"

namespace pluck::detail {
namespace {

using Wide = std::uint64_t;

int bit_width(Dtype dtype) { return 8 * static_cast<int>(dtype_size(dtype)); }
Wide low_bits(int count) { return ~Wide{0} >> (64 - count); }

// The magnitude in steps of 2^`unit`, which must fit.
Rounded in_steps(const ExactNumber& number, int unit, bool to_nearest) {
  const int dropped = unit - number.exponent;
  if (dropped <= 0) return {number.significand << -dropped, 0};
  if (dropped >= 64) return {0, -1};
  const Wide steps = number.significand >> dropped;
  const Wide rest = number.significand << (64 - dropped);
  if (to_nearest && (rest | (steps & 1)) > Wide{1} << 63) return {steps + 1, 1};
  return {steps, rest != 0 ? -1 : 0};
}

Rounded round_to_float(const ExactNumber& number, const FloatFormat& format) {
  const Wide infinity = static_cast<Wide>(format.top_exponent) << format.fraction_bits;
  Rounded result{0, 0};
  if (number.is_nan) {
    result.bits = infinity | infinity >> 1;
  } else if (number.significand != 0) {
    const int biased = greater(leading_exponent(number) + format.top_exponent / 2, 1);
    if (biased >= format.top_exponent) {
      result = {infinity, number.exponent == ExactNumber::kInfiniteExponent ? 0 : 1};
    } else {
      // The leading bit, and any carry of the rounding, add to the exponent field.
      result = in_steps(number, format.unit(biased), true);
      result.bits += static_cast<Wide>(biased - 1) << format.fraction_bits;
    }
  }
  result.bits |= Wide{number.negative} << format.sign_shift;
  return result;
}

Rounded round_to_integer(const ExactNumber& number, Dtype dtype) {
  if (number.is_nan || number.significand == 0) return {0, 0};
  const bool is_signed = is_signed_integer(dtype);
  Wide most = dtype == Dtype::boolean ? 1 : low_bits(bit_width(dtype) - (is_signed ? 1 : 0));
  if (number.negative) most = is_signed ? most + 1 : 0;
  Rounded result{most, -1};
  if (leading_exponent(number) < 64) {
    const Rounded whole = in_steps(number, 0, false);
    if (whole.bits <= most) result = whole;
  }
  if (number.negative) result.bits = 0 - result.bits;
  return result;
}

}  // namespace

ExactNumber exact_number(std::uint64_t bits, Dtype dtype) {
  if (dtype == Dtype::boolean) return {Wide{bits != 0}, 0, false, false};
  const bool top_bit = bits >> (bit_width(dtype) - 1) != 0;
  if (!is_floating(dtype)) {
    const bool negative = top_bit && is_signed_integer(dtype);
    return {negative ? (0 - bits) & low_bits(bit_width(dtype)) : bits, 0, negative, false};
  }
  const FloatFormat format(dtype);
  const int biased = static_cast<int>(bits >> format.fraction_bits) & format.top_exponent;
  const Wide fraction = bits & low_bits(format.fraction_bits);
  if (biased == format.top_exponent) {
    return {1, ExactNumber::kInfiniteExponent, top_bit, fraction != 0};
  }
  return {fraction | Wide{biased != 0} << format.fraction_bits, format.unit(greater(biased, 1)),
          top_bit, false};
}

ExactNumber exact_number_at(const Byte* element, Dtype dtype) {
  Wide bits = 0;
  with_width<kAllDtypes>(static_cast<std::ptrdiff_t>(dtype_size(dtype)),
                         [&](auto type)
                             PLUCK_INLINE_LAMBDA { bits = load<decltype(type)>(element); });
  return exact_number(bits, dtype);
}

Rounded round_to(const ExactNumber& number, Dtype dtype) {
  return is_floating(dtype) ? round_to_float(number, FloatFormat(dtype))
                            : round_to_integer(number, dtype);
}

}  // namespace pluck::detail
