// SPDX-License-Identifier: Apache-2.0
#include <cmath>

#include "tests/kernels/elementwise/activations/real_functions.h"
#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

bool is_byte(Type type) { return type == Type::i8 || type == Type::u8; }
Int least_of(Type type) { return type == Type::i8 ? -128 : 0; }

void evaluate_lookup(Evaluation& e) {
  const Array& data = e.input(0);
  const Array& table = e.input(1);
  require(is_byte(data.type), kInvalidDtype);
  require(table.shape == Ints{256}, kShapeMismatch);
  Array& out = e.values(0, table.type, data.shape);
  for (Int i = 0; i < data.count(); ++i) {
    out.set(i, table.get(data.integer(i) - least_of(data.type)));
  }
}

void generate_lookup(Generator& g) {
  const Type type = g.random.pick({Type::i8, Type::u8});
  g.input(g.data(type, g.shape()));
  g.output(g.input(g.data(g.random.one_in(3) ? type : g.data_type(), {256})).type);
}

PLUCK_MODEL(lookup)
    .valid_call("data=i8[2,3] table=f32[256] out=f32")
    .shape_mismatch({"table=f32[255]", "table=f32[257]", "table=f32[1,256]"})
    .invalid_dtype({"data=i16[2,3]", "data=bool[2,3]", "out=i8"});

const std::initializer_list<const char*> kFunctions = {"sigmoid",    "tanh",       "silu", "gelu",
                                                       "hard_swish", "leaky_relu", "exp"};

double apply(const std::string& function, double x, double alpha) {
  if (function == "sigmoid") return real::sigmoid(x);
  if (function == "tanh") return real::tanh(x);
  if (function == "silu") return real::silu(x);
  if (function == "gelu") return real::gelu(x);
  if (function == "hard_swish") return real::hard_swish(x);
  return function == "exp" ? real::exp(x) : real::prelu(x, alpha);
}

void evaluate_activation_table(Evaluation& e) {
  const Type type = e.output_type(0);
  require(is_byte(type), kInvalidDtype);
  require(e.has("function"), kInvalidArgument);
  const std::string function = e.word("function", kFunctions);
  const float alpha = single(e, "alpha", 0.01F);
  Array levels(type, {256});
  for (Int i = 0; i < 256; ++i) levels.set_integer(i, least_of(type) + i);
  const Quantized data(e, levels, "data_");
  const Quantized out(e, levels, "out_");

  Array& table = e.values(0, type, {256});
  const auto entry = [&](double steps) {
    return saturated(std::round(steps) + static_cast<double>(out.zero_point), type) & 0xFF;
  };
  for (Int i = 0; i < 256; ++i) {
    const double value =
        to_real(Type::f32, from_real(Type::f32, apply(function, data.value(i), alpha)));
    const double steps = std::isnan(value) ? 0 : value / out.scale;
    table.set(i, entry(steps));
    for (const double other :
         {steps - 0.002, steps + 0.002, std::fabs(value) < 1e-35 ? 0 : steps}) {
      if (entry(other) != table.get(i)) table.alternatives.emplace(i, entry(other));
    }
  }
}

void generate_activation_table(Generator& g) {
  const Type type = g.random.pick({Type::i8, Type::u8});
  g.call.set("function", g.random.pick(kFunctions));
  maybe_real(g, "alpha", {0.1, 0.2, 0, -1.5});
  choose_quantization(g, type, "data_");
  choose_quantization(g, type, "out_");
  g.output(type);
}

PLUCK_MODEL(activation_table)
    .rounds_floats()
    .may_be_serial()
    .valid_call("function=tanh table=i8")
    .invalid_argument({"function=none", "alpha=nan", "data_scale=0", "out_scale=inf",
                       "data_zero_point=128", "out_zero_point=-129"})
    .invalid_dtype({"table=i16"})
    .accepts({"data_zero_point=-128", "out_zero_point=255 table=u8"});

}  // namespace
}  // namespace pluck::test
