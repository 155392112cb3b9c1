// SPDX-License-Identifier: Apache-2.0
#include <cmath>

#include "tests/kernels/elementwise/activations/real_functions.h"
#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

double flushed(double x) { return std::fabs(x) < kLeastNormal ? std::copysign(0.0, x) : x; }

// The f32 result, rounded to `type`.
Bits stored(Type type, double value) {
  return from_real(type, to_real(Type::f32, from_real(Type::f32, value)));
}

Array& make_result(Evaluation& e, Type type, const Ints& shape, ErrorBound bound) {
  Array& out = e.values(0, type, shape);
  if (bound.is_exact()) return out;
  // The expected value is rounded too, and a half may round the other way.
  const double last_place = type == Type::f32 ? 0x1p-24 : (type == Type::f16 ? 0x1p-10 : 0x1p-7);
  out.relative_tolerance = bound.relative + last_place;
  out.tolerance = bound.absolute + std::max(to_real(type, 1), bound.relative * kLeastNormal);
  return out;
}

// Also allows the result to be flushed, and at the top of the range to be finite or infinite.
void allow(Array& out, Int index, double value, ErrorBound bound) {
  const double low = value * (1 - bound.relative);
  out.alternatives.emplace(index, stored(out.type, flushed(low)));
  out.alternatives.emplace(index, stored(out.type, value * (1 + bound.relative)));
}

struct Prelu {
  double operator()(double x, double slope) const { return real::prelu(x, slope); }
};

template <class Function>
void set_result(Array& out, Int index, double x, double y, ErrorBound bound, Function function) {
  const double value = function(x, y);
  out.set_computed(index, stored(out.type, value));
  const double size = std::fabs(value);
  const double greatest = to_real(out.type, infinity_bits(out.type) - 1);
  if ((size > 0 && size < 2 * kLeastNormal) || (size > greatest / 2 && size < greatest * 2)) {
    allow(out, index, value, bound);
  }
  if (std::fabs(x) >= kLeastNormal && std::fabs(y) >= kLeastNormal) return;
  // A PReLU may see the sign of a subnormal x, and then flush it in the product.
  if constexpr (std::is_same_v<Function, Prelu>) {
    if (x < 0) allow(out, index, flushed(x) * y, bound);
  }
  for (const double other_x : {x, flushed(x)}) {
    for (const double other_y : {y, flushed(y)}) {
      if (other_x != x || other_y != y) allow(out, index, function(other_x, other_y), bound);
    }
  }
}

template <class Function>
void evaluate_unary(Evaluation& e, ErrorBound bound, double parameter, Function function) {
  const Array& data = e.input(0);
  require(is_short_float(data.type), kInvalidDtype);
  Array& out = make_result(e, data.type, data.shape, bound);
  for (Int i = 0; i < data.count(); ++i) {
    set_result(out, i, data.real(i), parameter, bound, function);
  }
}

void evaluate_unary(Evaluation& e, ErrorBound bound, double (*function)(double)) {
  evaluate_unary(e, bound, 1, [function](double x, double /*unused*/) { return function(x); });
}

// The functions that multiply x by a factor in [0, 1] may give 0 at -inf.
void evaluate_gated(Evaluation& e, double (*function)(double)) {
  const Array& data = e.input(0);
  require(is_short_float(data.type), kInvalidDtype);
  Array& out = make_result(e, data.type, data.shape, kMixed);
  for (Int i = 0; i < data.count(); ++i) {
    out.set_computed(i, stored(data.type, function(data.real(i))));
    if (data.real(i) == -INFINITY) out.alternatives.emplace(i, 0);
  }
}

template <class Function>
void evaluate_binary(Evaluation& e, ErrorBound bound, Function function) {
  const Array& a = e.input(0);
  const Array& b = e.input(1);
  require(is_short_float(a.type) && a.type == b.type, kInvalidDtype);
  Array& out = make_result(e, a.type, broadcast_shape(a.shape, b.shape), bound);
  for (Int i = 0; i < out.count(); ++i) {
    set_result(out, i, a.real(broadcast_index(i, a.shape, out.shape)),
               b.real(broadcast_index(i, b.shape, out.shape)), bound, function);
  }
}

// Any data; or values where the functions bend, which at times are positive, or whole and halves.
Array float_data(Generator& g, Type type, const Ints& shape) {
  Array data = g.data(type, shape);
  if (g.random.one_in(2)) return data;
  const double reach = g.random.pick({1.0, 4.0, 16.0, 100.0});
  const Int steps = g.random.pick<Int>({8, 1 << 20, 1 << 20});
  const Int least = g.random.one_in(2) ? 1 : -steps;
  Random bulk = g.random.fork();
  for (Int i = 0; i < data.count(); ++i) {
    const auto step = static_cast<double>(bulk.between(least, steps));
    if (!bulk.one_in(32)) data.set(i, from_real(type, reach * step / static_cast<double>(steps)));
  }
  return data;
}

void generate_unary(Generator& g) {
  const Type type = suitable_type(g, is_short_float);
  g.input(float_data(g, type, g.shape()));
  g.output(type);
}

void generate_binary(Generator& g) {
  const Type type = suitable_type(g, is_short_float);
  const Ints shape = g.shape();
  g.input(float_data(g, type, g.shrink(shape)));
  Array second = float_data(g, type, g.random.one_in(4) ? Ints{} : g.shrink(shape));
  if (second.count() == 1 && g.random.one_in(2)) {
    second.set(0, from_real(type, g.random.pick({2.0, 3.0, 0.5, -0.5, -1.0})));
  }
  g.input(second);
  g.output(type);
}

#define PLUCK_UNARY_MODEL(kernel, ...)                        \
  void evaluate_##kernel(Evaluation& e) { __VA_ARGS__; }      \
  void generate_##kernel(Generator& g) { generate_unary(g); } \
  PLUCK_MODEL(kernel)                                         \
      .rounds_floats()                                        \
      .valid_call("data=f32[2,3] out=f32")                    \
      .invalid_dtype({"data=i8[2,3]", "data=f64[2,3]", "out=f16"})

PLUCK_UNARY_MODEL(floor, evaluate_unary(e, kExact, real::floor));
PLUCK_UNARY_MODEL(ceil, evaluate_unary(e, kExact, real::ceil));
PLUCK_UNARY_MODEL(round, evaluate_unary(e, kExact, real::round));
PLUCK_UNARY_MODEL(sqrt, evaluate_unary(e, kExact, real::sqrt));
PLUCK_UNARY_MODEL(rsqrt, evaluate_unary(e, kRelative, real::rsqrt));
PLUCK_UNARY_MODEL(exp, evaluate_unary(e, kRelative, real::exp));
PLUCK_UNARY_MODEL(log, evaluate_unary(e, kMixed, real::log));
PLUCK_UNARY_MODEL(sigmoid, evaluate_unary(e, kRelative, real::sigmoid));
PLUCK_UNARY_MODEL(tanh, evaluate_unary(e, kRelative, real::tanh));
PLUCK_UNARY_MODEL(silu, evaluate_gated(e, real::silu));
PLUCK_UNARY_MODEL(hard_swish, evaluate_gated(e, real::hard_swish));

void evaluate_gelu(Evaluation& e) {
  evaluate_gated(e, e.flag("approximate") ? real::tanh_gelu : real::gelu);
}

void generate_gelu(Generator& g) {
  generate_unary(g);
  g.flags({"approximate"});
}

PLUCK_MODEL(gelu)
    .rounds_floats()
    .valid_call("data=f32[2,3] out=f32")
    .invalid_dtype({"data=i8[2,3]", "data=f64[2,3]", "out=bf16"});

void evaluate_leaky_relu(Evaluation& e) {
  evaluate_unary(e, kExact, single(e, "alpha", 0.01F), Prelu());
}

void generate_leaky_relu(Generator& g) {
  generate_unary(g);
  maybe_real(g, "alpha", {0.1, 0.2, 0, 1.5, -1, 1e30});
}

PLUCK_MODEL(leaky_relu)
    .rounds_floats()
    .valid_call("data=f32[2,3] out=f32")
    .invalid_argument({"alpha=nan"})
    .invalid_dtype({"data=i8[2,3]", "out=f16"})
    .accepts({"alpha=inf"});

void evaluate_prelu(Evaluation& e) { evaluate_binary(e, kExact, Prelu()); }

void generate_prelu(Generator& g) { generate_binary(g); }

PLUCK_MODEL(prelu)
    .rounds_floats()
    .valid_call("data=f32[2,3] slope=f32[3] out=f32")
    .shape_mismatch({"slope=f32[2]"})
    .invalid_dtype({"data=i8[2,3]", "slope=f16[3]", "out=f16"});

// Libraries differ over NaNs here: newlib gives 1 for -1 to the power of one.
double power(double x, double y) {
  if (x == 1 || y == 0) return 1;
  return std::isnan(y) ? y : std::pow(x, y);
}

void evaluate_pow(Evaluation& e) { evaluate_binary(e, kPowBound, power); }

void generate_pow(Generator& g) { generate_binary(g); }

PLUCK_MODEL(pow)
    .rounds_floats()
    .valid_call("a=f32[2,3] b=f32[3] out=f32")
    .shape_mismatch({"b=f32[2]"})
    .invalid_dtype({"a=i32[2,3]", "b=f16[3]", "out=f16"});

}  // namespace
}  // namespace pluck::test
