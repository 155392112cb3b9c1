#include "kernels/micro/threshold_keys.h"

namespace pluck::detail {
namespace {

using Wide = std::uint64_t;

// The real number `significand` * 2^`exponent`. An infinity has an exponent beyond every dtype.
struct Real {
  Wide significand;
  int exponent;
  bool negative;
};

constexpr int kInfiniteExponent = 2000;

template <int kFractionBits, class Bits>
Real decode(Bits bits) {
  constexpr int kTop = (1 << (8 * sizeof(Bits) - 1 - kFractionBits)) - 1;
  const int biased = static_cast<int>(bits >> kFractionBits) & kTop;
  const Wide fraction = bits & ((Bits{1} << kFractionBits) - 1);
  return {fraction | Wide{biased != 0} << kFractionBits,
          biased == kTop ? kInfiniteExponent : greater(biased, 1) - kTop / 2 - kFractionBits,
          (bits & kSignBit<Bits>) != 0};
}

// How many whole steps of 2^`unit` fit in the magnitude; all ones if that overflows. For a negative
// number only the steps that stay short of it count. The number is not 0.
Wide steps_in(const Real& real, int unit) {
  const int shift = real.exponent - unit;
  const Wide shortfall = real.negative ? 1 : 0;
  if (shift < 0) return shift <= -64 ? 0 : (real.significand - shortfall) >> -shift;
  if (shift > __builtin_clzll(real.significand)) return kAllBits<Wide>;
  return (real.significand << shift) - shortfall;
}

// Likewise, counting the positive values of a float dtype: the result is the bits of the last.
Wide float_steps_in(const Real& real, Dtype dtype) {
  const int fraction_bits =
      dtype == Dtype::f32 ? 23 : (dtype == Dtype::f64 ? 52 : (dtype == Dtype::f16 ? 10 : 7));
  const int top = (1 << (8 * static_cast<int>(dtype_size(dtype)) - 1 - fraction_bits)) - 1;
  const int biased = greater(real.exponent + 63 - __builtin_clzll(real.significand) + top / 2, 1);
  const Wide infinity = static_cast<Wide>(top) << fraction_bits;
  if (biased >= top)
    return infinity - (real.exponent == kInfiniteExponent && !real.negative ? 0 : 1);
  return (static_cast<Wide>(biased - 1) << fraction_bits) +
         steps_in(real, biased - top / 2 - fraction_bits);
}

KeyRange keys_above(Dtype dtype, Real real) {
  KeyRange range = keys_of_numbers(dtype);
  const bool is_float = is_floating(dtype);
  const Wide zero = is_float || is_signed_integer(dtype) ? (range.most >> 1) + 1 : 0;
  Wide steps = 0;
  if (real.significand != 0) steps = is_float ? float_steps_in(real, dtype) : steps_in(real, 0);
  if (real.negative && real.significand != 0) {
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
  return keys_above(dtype, decode<52>(bit_cast<std::uint64_t>(threshold)));
}

KeyRange keys_above(Dtype dtype, float threshold) {
  return keys_above(dtype, decode<23>(bit_cast<std::uint32_t>(threshold)));
}

}  // namespace pluck::detail
