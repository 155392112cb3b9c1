// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

constexpr Int kOne = Int{1} << 31;

// The product of two numbers, of which one has 31 bits of fraction; halves go up.
Int times(Int a, Int b) { return (a * b + (a * b >= 0 ? kOne / 2 : 1 - kOne / 2)) / kOne; }

// `x / 2^bits`; halves go away from zero.
Int over_power(Int x, Int bits) {
  const Int unit = Int{1} << bits;
  return (x + (x >= 0 ? unit / 2 : -unit / 2)) / unit;
}

Int fixed(double real, int fraction_bits) { return std::llround(std::ldexp(real, fraction_bits)); }

// `logit` has 26 bits of fraction, and is not positive.
Int exponential(Int logit) {
  if (logit == 0) return kOne - 1;
  constexpr Int kQuarter = 1 << 24;
  const Int quarters = (-logit - 1) / kQuarter;
  const Int x = (logit + quarters * kQuarter) * 32 + kOne / 8;
  const Int x2 = times(x, x);
  const Int high_terms = times(over_power(times(x2, x2), 2) + times(x2, x), fixed(1.0 / 3, 31));
  const Int centre = fixed(std::exp(-0.125), 31);
  Int result = centre + times(centre, x + over_power(high_terms + x2, 1));
  for (int bit = 0; bit < 7; ++bit) {
    if ((quarters >> bit) % 2 == 1) result = times(result, fixed(std::exp(-0.25 * (1 << bit)), 31));
  }
  return result;
}

// `number` lies in [1, 2).
Int reciprocal(Int number) {
  const Int half = number / 2;
  Int x = fixed(48.0 / 17, 29) + times(half, fixed(-32.0 / 17, 29));
  for (int step = 0; step < 3; ++step) x += 4 * times(x, kOne / 4 - times(half, x));
  return std::min(2 * x, kOne - 1);
}

Ints weights_by_distance(double factor) {
  int shift = 0;
  Int fraction = fixed(std::frexp(std::min(factor, 2147483647.0), &shift), 31);
  if (fraction == kOne) {
    fraction /= 2;
    ++shift;
  }
  Ints weights(256);
  for (Int distance = 0; distance < 256 && distance << shift <= Int{31} << 26; ++distance) {
    weights[to_size(distance)] = exponential(times(-(distance << shift), fraction));
  }
  return weights;
}

void evaluate_softmax_quantized(Evaluation& e) {
  const Array& data = e.input(0);
  require(data.type == Type::i8, kInvalidDtype);
  const double scale = Quantized(e, data, "data_").scale;
  const double factor = std::ldexp(scale * require_scale(single(e, "beta", 1)), 26);
  require(factor > 1, kInvalidArgument);
  Array& out = e.values(0, Type::i8, data.shape);
  const Ints weights = weights_by_distance(factor);
  const Int length = at_least_1d(data.shape).back();
  for (Int first = 0; first < data.count(); first += length) {
    Int peak = -128;
    for (Int i = first; i < first + length; ++i) peak = std::max(peak, data.integer(i));
    const auto weight = [&](Int i) { return weights[to_size(peak - data.integer(i))]; };
    Int sum = 0;
    for (Int i = first; i < first + length; ++i) sum += over_power(weight(i), 12);
    Int doublings = 0;
    while (sum >> doublings >= 1 << 20) ++doublings;
    const Int scaling = doublings < 9 ? reciprocal(sum << (12 - doublings)) : 0;
    for (Int i = first; i < first + length; ++i) {
      out.set_integer(
          i, std::min<Int>(over_power(times(scaling, weight(i)), 23 + doublings), 255) - 128);
    }
  }
}

void generate_softmax_quantized(Generator& g) {
  g.input(g.data(Type::i8, g.shape()));
  const double scale = std::exp2(-static_cast<double>(g.random.below(9000)) / 1000);
  g.call.set_real("data_scale",
                  g.random.pick<double>({scale, scale, scale, 0.0625, 1e-6, 20, 1e36}));
  if (g.random.one_in(2)) g.call.set("data_zero_point", g.random.between(-128, 127));
  maybe_real(g, "beta", {1, 0.3, 1.7});
  g.output(Type::i8);
}

// The long numbers give products of 2^-26, and of just below and above it.
PLUCK_MODEL(softmax_quantized)
    .valid_call("data=i8[2,3] out=i8")
    .invalid_dtype({"data=u8[3]", "data=i16[3]", "data=f32[3]", "out=u8", "out=f32"})
    .invalid_argument({"beta=0", "beta=-1", "beta=inf", "data_scale=0", "data_zero_point=128",
                       "data_scale=1e-30", "data_scale=1.4901161193847656e-08",
                       "data_scale=1.4901159417490817e-08 beta=1.0000001192092896"})
    .accepts({"data_scale=1.490116e-08 beta=1.000001", "data_scale=1e38 beta=1e38",
              "data_scale=1.4901160305669237e-08 beta=1.0000001192092896"});

}  // namespace
}  // namespace pluck::test
