// SPDX-License-Identifier: Apache-2.0
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

// Where a double cannot hold the integer, the lost bits make it odd, so that a second rounding is
// right.
double rounded_to_odd(const Array& data, Int i) {
  const bool negative = data.integer(i) < 0;
  Bits magnitude = negative ? 0 - static_cast<Bits>(data.integer(i)) : data.get(i);
  int exponent = 0;
  for (; magnitude >> 53 != 0; ++exponent) magnitude = magnitude >> 1 | (magnitude & 1);
  return std::ldexp(static_cast<double>(magnitude), exponent) * (negative ? -1 : 1);
}

void evaluate_cast(Evaluation& e) {
  const Array& data = e.input(0);
  const Type type = e.output_type(0);
  Array& out = e.values(0, type, data.shape);
  for (Int i = 0; i < data.count(); ++i) {
    if (type == Type::boolean) {
      out.set(i, is_nonzero(data.type, data.get(i)) ? 1 : 0);
    } else if (is_float(type)) {
      const bool is_wide = is_integer(data.type) && type != Type::f64;
      out.set_computed(i, from_real(type, is_wide ? rounded_to_odd(data, i) : data.real(i)));
    } else if (is_float(data.type)) {
      out.set(i, is_nan(data.type, data.get(i)) ? 0 : saturated(std::trunc(data.real(i)), type));
    } else {
      out.set(i, data.type == Type::u64 ? data.get(i) : static_cast<Bits>(data.integer(i)));
    }
  }
}

void generate_cast(Generator& g) {
  const Type from = g.data_type();
  g.input(g.data(from, g.shape()));
  g.output(g.random.one_in(3) ? Type::f32 : static_cast<Type>(g.random.below(kTypeCount)));
}

PLUCK_MODEL(cast).valid_call("data=i8[2,3] out=f32");

}  // namespace
}  // namespace pluck::test
