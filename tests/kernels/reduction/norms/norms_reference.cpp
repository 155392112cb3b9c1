// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

using Reals = std::vector<double>;

constexpr double kBound = 1e-5;

// A line's results, and how many times the usual error they may have.
struct Normalized {
  Reals values;
  double looseness = 1;
};

const Array& float_input(Evaluation& e) {
  require(is_short_float(e.input(0).type), kInvalidDtype);
  return e.input(0);
}

double epsilon_of(Evaluation& e, float fallback) {
  const float epsilon = single(e, "epsilon", fallback);
  require(epsilon >= 0 && std::isfinite(epsilon), kInvalidArgument);
  return epsilon;
}

// The weights or biases at this position of the inputs.
Reals factors(Evaluation& e, Int position, double absent) {
  const Array& data = e.input(0);
  const Int length = at_least_1d(data.shape).back();
  if (e.input_count() <= position) return Reals(data.count() > 0 ? to_size(length) : 0, absent);
  const Array& given = e.input(position);
  require(given.type == data.type, kInvalidDtype);
  require(given.shape == Ints{length}, kShapeMismatch);
  Reals values;
  for (Int i = 0; i < length; ++i) values.push_back(given.real(i));
  return values;
}

double sum_of_squares(const Reals& line, double center = 0) {
  double sum = 0;
  for (const double x : line) sum += (x - center) * (x - center);
  return sum;
}

// `(x - center) / divisor`. Nothing is promised where f32 cannot hold the squares.
Normalized divided(const Reals& line, double center, double divisor) {
  Normalized result;
  for (const double x : line) result.values.push_back((x - center) / divisor);
  const double squares = sum_of_squares(line);
  const bool overflows = std::isfinite(squares) && squares + divisor * divisor > FLT_MAX / 2;
  if (overflows || divisor < 1e-15) {
    result.looseness = INFINITY;
  } else if (std::fabs(center) > 10 * divisor) {
    result.looseness = std::fabs(center) / (10 * divisor);
  }
  return result;
}

// A large weight or bias magnifies the error of a result that it does not make large.
Normalized with_factors(Normalized line, const Reals& weights, const Reals& biases) {
  double largest = 1;
  for (std::size_t i = 0; i < line.values.size(); ++i) {
    line.values[i] = line.values[i] * weights[i] + biases[i];
    largest = std::max({largest, std::fabs(weights[i]), std::fabs(biases[i])});
  }
  line.looseness *= largest;
  return line;
}

template <class Normalize>
void evaluate_lines(Evaluation& e, Int axis, Normalize normalize) {
  const Array& data = e.input(0);
  const Lines lines(data.shape, resolve_axis(axis, data.rank()));
  Array& out = e.values(0, data.type, data.shape);
  double looseness = 1;
  for (Int line = 0; data.count() > 0 && line < lines.count(); ++line) {
    Reals values;
    for (Int i = 0; i < lines.length; ++i) values.push_back(data.real(lines.index(line, i)));
    const Normalized result = normalize(values);
    looseness = std::max(looseness, result.looseness);
    for (Int i = 0; i < lines.length; ++i) {
      out.set_computed(lines.index(line, i), from_real(data.type, result.values[to_size(i)]));
    }
  }
  const double rounding = data.type == Type::f16 ? 0x1p-10 : data.type == Type::bf16 ? 0x1p-7 : 0;
  out.tolerance = kBound * looseness < 0.1 ? kBound * looseness : HUGE_VAL;
  out.relative_tolerance = kBound + rounding;
}

void evaluate_layer_norm(Evaluation& e) {
  float_input(e);
  const Reals weights = factors(e, 1, 1), biases = factors(e, 2, 0);
  const double epsilon = epsilon_of(e, 1e-5F);
  evaluate_lines(e, -1, [&](const Reals& line) {
    const auto length = static_cast<double>(line.size());
    double mean = 0;
    for (const double x : line) mean += x;
    mean /= length;
    const double divisor = std::sqrt(sum_of_squares(line, mean) / length + epsilon);
    return with_factors(divided(line, mean, divisor), weights, biases);
  });
}

void evaluate_rms_norm(Evaluation& e) {
  float_input(e);
  const Reals weights = factors(e, 1, 1);
  const double epsilon = epsilon_of(e, 1e-6F);
  evaluate_lines(e, -1, [&](const Reals& line) {
    const double mean_square = sum_of_squares(line) / static_cast<double>(line.size());
    return with_factors(divided(line, 0, std::sqrt(mean_square + epsilon)), weights,
                        Reals(line.size()));
  });
}

void evaluate_l2_normalize(Evaluation& e) {
  float_input(e);
  const double epsilon = epsilon_of(e, 1e-12F);
  evaluate_lines(e, e.integer("axis", -1), [&](const Reals& line) {
    const double norm = std::sqrt(sum_of_squares(line));
    return divided(line, 0, norm < epsilon ? epsilon : norm);
  });
}

void evaluate_log_softmax(Evaluation& e) {
  float_input(e);
  evaluate_lines(e, e.integer("axis", -1), [](Reals line) {
    const double peak = *std::max_element(line.begin(), line.end());
    double total = 0;
    for (const double x : line) total += std::exp(x - peak);
    for (double& x : line) x = x - peak - std::log(total);
    return Normalized{line};
  });
}

Array noise(Generator& g, Type type, const Ints& shape, double mean, double spread) {
  Array array(type, shape);
  Random bulk = g.random.fork();
  for (Int i = 0; i < array.count(); ++i) {
    const double unit = static_cast<double>(bulk.between(-10000, 10000)) / 10000;
    array.set(i, from_real(type, mean + spread * unit));
  }
  return array;
}

// Mostly data for which the bounds hold.
Array generate_data(Generator& g) {
  const Type type = g.random.one_in(3) ? Type::f32 : suitable_type(g, is_short_float);
  const Ints shape = g.shape();
  g.output(type);
  if (g.random.one_in(4)) return g.input(g.data(type, shape));
  const double spread = g.random.pick({1.0, 1.0, 30.0, 1e-3});
  Array data = noise(g, type, shape, spread * g.random.pick({0, 0, 1, -5, 500}), spread);
  if (data.count() > 0 && g.random.one_in(5)) {
    data.set(g.random.below(data.count()),
             from_real(type, g.random.pick<double>({INFINITY, -INFINITY, NAN, 1000})));
  }
  return g.input(data);
}

void generate_with_factors(Generator& g, Int most) {
  const Array data = generate_data(g);
  for (Int count = std::min(g.random.below(most + 2), most); count > 0; --count) {
    g.input(noise(g, data.type, {at_least_1d(data.shape).back()}, 0, 1));
  }
  maybe_real(g, "epsilon", {1e-5, 1e-12, 0.5, 0});
}

void generate_layer_norm(Generator& g) { generate_with_factors(g, 2); }
void generate_rms_norm(Generator& g) { generate_with_factors(g, 1); }
void generate_log_softmax(Generator& g) { length_along_axis(g, generate_data(g), 0); }

void generate_l2_normalize(Generator& g) {
  length_along_axis(g, generate_data(g), 0);
  maybe_real(g, "epsilon", {1e-12, 0.5, 100, 0});
}

PLUCK_MODEL(layer_norm)
    .rounds_floats()
    .valid_call("data=f32[2,3] weight=f32[3] bias=f32[3] out=f32")
    .invalid_argument({"epsilon=-1e-9", "epsilon=inf", "epsilon=nan"})
    .shape_mismatch({"weight=f32[2]", "weight=f32[1,3]", "bias=f32[1]", "bias=f32[]"})
    .invalid_dtype({"data=f64[2,3]", "weight=f16[3]", "bias=bf16[3]", "out=f16"})
    .accepts({"epsilon=0", "epsilon=-0.0", "bias=none"});

PLUCK_MODEL(rms_norm)
    .rounds_floats()
    .valid_call("data=f32[2,3] weight=f32[3] out=f32")
    .invalid_argument({"epsilon=-1"})
    .shape_mismatch({"weight=f32[2]"})
    .invalid_dtype({"data=i8[2,3]", "weight=f16[3]", "out=f16"})
    .accepts({"weight=none", "data=f32[] weight=f32[1]"});

PLUCK_MODEL(l2_normalize)
    .rounds_floats()
    .valid_call("data=f32[2,3] out=f32")
    .invalid_argument({"epsilon=-1"})
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"data=i8[2,3]", "out=f16"});

PLUCK_MODEL(log_softmax)
    .rounds_floats()
    .valid_call("data=f32[2,3] out=f32")
    .invalid_axis({"axis=2", "axis=-3"})
    .invalid_dtype({"data=f64[2,3]", "out=f16"});

}  // namespace
}  // namespace pluck::test
