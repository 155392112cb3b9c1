// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

bool is_logit(Type type) { return is_short_integer(type) || is_short_float(type); }

void evaluate_softmax(Evaluation& e) {
  const Array& data = e.input(0);
  require(is_logit(data.type), kInvalidDtype);
  const double factor =
      double{Quantized(e, data).scale} / require_scale(single(e, "temperature", 1));
  const Lines lines(data.shape, resolve_axis(e.integer("axis", -1), data.rank()));
  e.output_type(0);
  Array& out = e.values(0, Type::f32, data.shape);
  out.tolerance = 1e-6;
  for (Int line = 0; data.count() > 0 && line < lines.count(); ++line) {
    std::vector<double> weights;
    for (Int i = 0; i < lines.length; ++i) weights.push_back(data.real(lines.index(line, i)));
    const double peak = *std::max_element(weights.begin(), weights.end());
    double total = 0;
    for (double& weight : weights) total += weight = std::exp((weight - peak) * factor);
    for (Int i = 0; i < lines.length; ++i) {
      out.set_computed(lines.index(line, i), from_real(Type::f32, weights[to_size(i)] / total));
    }
  }
}

void generate_softmax(Generator& g) {
  const Type type = suitable_type(g, is_logit);
  const Array data = g.input(g.data(type, g.shape()));
  choose_quantization(g, type);
  if (g.random.one_in(2)) g.axis(data.rank());
  maybe_real(g, "temperature", {0.7, 2, 50, 1e-3, 1e-30});
  g.output(Type::f32);
}

PLUCK_MODEL(softmax)
    .rounds_floats()
    .valid_call("data=i8[2,3] out=f32")
    .invalid_argument({"temperature=0", "scale=0", "zero_point=128", "scale=2 data=f32[3]",
                       "zero_point=1 data=f32[3]"})
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"data=bool[3]", "out=i8"});

}  // namespace
}  // namespace pluck::test
