// SPDX-License-Identifier: Apache-2.0
#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

bool is_negatable(Type type) {
  return is_short_float(type) || (is_integer(type) && is_signed(type));
}

void evaluate_neg(Evaluation& e) {
  const Array& data = e.input(0);
  require(is_negatable(data.type), kInvalidDtype);
  Array& out = e.values(0, data.type, data.shape);
  for (Int i = 0; i < data.count(); ++i) {
    if (is_float(data.type)) {
      out.set(i, data.get(i) ^ sign_bit(data.type));
    } else {
      out.set(i, 0 - static_cast<Bits>(data.integer(i)));
    }
  }
}

void generate_neg(Generator& g) {
  const Type type = suitable_type(g, is_negatable);
  g.input(g.data(type, g.shape()));
  g.output(type);
}

PLUCK_MODEL(neg)
    .valid_call("data=i8[2,3] out=i8")
    .invalid_dtype({"data=u8[2,3]", "data=f64[2,3]", "out=i16"});

}  // namespace
}  // namespace pluck::test
