// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>
#include <functional>

#include "tests/reference/quantized.h"
#include "tests/reference/tflm_fixed_point.h"

namespace pluck::test {
namespace {

bool is_i8(Type type) { return type == Type::i8; }
bool is_i8_or_i16(Type type) { return type == Type::i8 || type == Type::i16; }
bool is_requantizable(Type type) { return is_i8_or_i16(type) || type == Type::u8; }

// The attributes of the tensor `name`.
struct Meaning {
  Meaning(Evaluation& e, Type type, const std::string& name)
      : scale(require_scale(single(e, (name + "_scale").c_str(), 1))),
        zero_point(require_zero_point(e.integer((name + "_zero_point").c_str(), 0), type)) {
    require(type != Type::i16 || zero_point == 0, kInvalidArgument);
  }

  double scale;
  Int zero_point;
};

// Where TFLM overflows, pluck saturates.
Int rescale(Int x, TflmMultiplier multiplier) {
  return tflm_rescale(x, multiplier).value_or(x * INT32_MAX);
}

// `real` with the 24 bits of an f32, whatever its exponent.
double to_24_bits(double real) {
  int exponent = 0;
  const auto fraction = static_cast<float>(std::frexp(real, &exponent));
  return std::ldexp(double{fraction}, exponent);
}

struct Binary {
  Binary(Evaluation& evaluation, bool (*suits)(Type), const char* first = "a",
         const char* second = "b")
      : e(evaluation),
        type(checked_type(suits)),
        shape(broadcast_shape(e.input(0).shape, e.input(1).shape)),
        a(e, type, first),
        b(e, type, second),
        out(e, type, "out"),
        low(-static_cast<Int>(sign_bit(type))),
        high(-low - 1) {}

  Type checked_type(bool (*suits)(Type)) const {
    require(suits(e.input(0).type) && e.input(1).type == e.input(0).type, kInvalidDtype);
    return e.input(0).type;
  }

  void read_bounds() {
    low = e.integer("low", low);
    high = e.integer("high", high);
    require(holds(type, low) && holds(type, high) && low <= high, kInvalidArgument);
  }

  // `steps` takes the inputs, and gives the result, without their zero points.
  void compute(const std::function<Int(Int, Int)>& steps) const {
    Array& result = e.values(0, type, shape);
    const Array& x = e.input(0);
    const Array& y = e.input(1);
    for (Int i = 0; i < result.count(); ++i) {
      const Int value = steps(x.integer(broadcast_index(i, x.shape, shape)) - a.zero_point,
                              y.integer(broadcast_index(i, y.shape, shape)) - b.zero_point);
      result.set_integer(i, std::clamp(value + out.zero_point, low, high));
    }
  }

  Evaluation& e;
  Type type;
  Ints shape;
  Meaning a, b, out;
  Int low, high;
};

void evaluate_sum(Evaluation& e, Int sign) {
  Binary call(e, is_i8_or_i16);
  call.read_bounds();
  const Int unit = call.type == Type::i8 ? 1 << 20 : 1 << 15;
  const double common = 2 * std::max(call.a.scale, call.b.scale);
  const double to_out = common / (static_cast<double>(unit) * call.out.scale);
  require(to_out < 1, kInvalidArgument);
  const auto multiplier = [&](double real) {
    return tflm_multiplier(sign < 0 ? to_24_bits(real) : real);
  };
  const TflmMultiplier a = multiplier(call.a.scale / common);
  const TflmMultiplier b = multiplier(call.b.scale / common);
  const TflmMultiplier out = multiplier(to_out);
  call.compute([&](Int x, Int y) {
    return rescale(rescale(x * unit, a) + sign * rescale(y * unit, b), out);
  });
}

void evaluate_add_quantized(Evaluation& e) { evaluate_sum(e, 1); }
void evaluate_sub_quantized(Evaluation& e) { evaluate_sum(e, -1); }

void evaluate_mul_quantized(Evaluation& e) {
  Binary call(e, is_i8_or_i16);
  call.read_bounds();
  const TflmMultiplier out = tflm_multiplier(call.a.scale * call.b.scale / call.out.scale);
  call.compute([&](Int x, Int y) { return rescale(x * y, out); });
}

void evaluate_squared_difference(Evaluation& e) {
  const Binary call(e, is_i8);
  const double common = 2 * std::max(call.a.scale, call.b.scale);
  const TflmMultiplier a = tflm_multiplier(call.a.scale / common);
  const TflmMultiplier b = tflm_multiplier(call.b.scale / common);
  const float divisor = 16384 * static_cast<float>(call.out.scale);
  const TflmMultiplier out = tflm_multiplier(common * common / divisor);
  call.compute([&](Int x, Int y) {
    const Int difference = rescale(x * 128, a) - rescale(y * 128, b);
    return rescale(difference * difference, out);
  });
}

void evaluate_prelu_quantized(Evaluation& e) {
  const Binary call(e, is_i8, "data", "slope");
  const TflmMultiplier positive = tflm_multiplier(call.a.scale / call.out.scale);
  const TflmMultiplier negative = tflm_multiplier(call.a.scale * call.b.scale / call.out.scale);
  call.compute([&](Int x, Int slope) {
    return x >= 0 ? rescale(x, positive) : rescale(x * slope, negative);
  });
}

void evaluate_requantize(Evaluation& e) {
  const Array& data = e.input(0);
  const Type type = e.output_type(0);
  require(is_requantizable(data.type) && is_requantizable(type), kInvalidDtype);
  const Meaning from(e, data.type, "data");
  const Meaning to(e, type, "out");
  const TflmMultiplier multiplier = tflm_multiplier(from.scale / to.scale);
  Array& out = e.values(0, type, data.shape);
  for (Int i = 0; i < data.count(); ++i) {
    const Int value = rescale(data.integer(i) - from.zero_point, multiplier) + to.zero_point;
    out.set(i, saturated(static_cast<double>(value), type));
  }
}

// Round numbers give ties, and the others do not.
double near(Generator& g, double typical) {
  if (g.random.one_in(3)) return typical * g.random.pick({0.25, 0.5, 1.0, 1.0, 2.0, 0.6, 1.5});
  return typical * static_cast<double>(g.random.between(3000, 30000)) / 10007;
}

// Mostly near `typical`, and at times far enough for any shift.
double any_scale(Generator& g, double typical) {
  const Int doublings = g.random.one_in(4) ? g.random.between(-20, 32) : 0;
  return std::ldexp(near(g, typical), static_cast<int>(doublings));
}

void set_meaning(Generator& g, Type type, const std::string& name, double scale) {
  g.call.set_real(name + "_scale", static_cast<float>(scale));
  if (type == Type::i16 || g.random.one_in(4)) return;
  const Int zero_point =
      g.random.one_in(3) ? g.random.pick<Int>({-128, 127}) : g.random.between(-128, 127);
  g.call.set(name + "_zero_point", zero_point + (type == Type::u8 ? 128 : 0));
}

struct InputScales {
  Type type;
  double a, b;
};

InputScales generate_inputs(Generator& g, bool (*suits)(Type), const char* first = "a",
                            const char* second = "b") {
  const InputScales inputs = {suitable_type(g, suits), near(g, 0.0625), any_scale(g, 0.0625)};
  const Ints shape = g.shape();
  g.input(g.data(inputs.type, g.shrink(shape)));
  g.input(g.data(inputs.type, g.shrink(shape)));
  g.output(inputs.type);
  set_meaning(g, inputs.type, first, inputs.a);
  set_meaning(g, inputs.type, second, inputs.b);
  return inputs;
}

void generate_bounds(Generator& g, Type type) {
  const auto most = static_cast<Int>(largest_integer(type));
  const Int low = g.random.between(-most - 1, most);
  if (g.random.one_in(4)) g.call.set("low", low);
  if (g.random.one_in(4)) g.call.set("high", g.random.between(low, most));
}

void generate_sum(Generator& g) {
  const auto [type, a, b] = generate_inputs(g, is_i8_or_i16);
  const double least = std::max(a, b) / (type == Type::i8 ? 500000 : 16000);
  set_meaning(g, type, "out", std::max(any_scale(g, std::max(a, b)), least));
  generate_bounds(g, type);
}

void generate_mul_quantized(Generator& g) {
  const auto [type, a, b] = generate_inputs(g, is_i8_or_i16);
  set_meaning(g, type, "out", any_scale(g, a * b * (type == Type::i8 ? 64 : 4096)));
  generate_bounds(g, type);
}

void generate_squared_difference(Generator& g) {
  const auto [type, a, b] = generate_inputs(g, is_i8);
  set_meaning(g, type, "out", any_scale(g, std::max(a * a, b * b) * 16));
}

void generate_prelu_quantized(Generator& g) {
  const auto [type, data, slope] = generate_inputs(g, is_i8, "data", "slope");
  set_meaning(g, type, "out", any_scale(g, g.random.one_in(2) ? data : data * slope * 64));
}

void generate_requantize(Generator& g) {
  const Type from = suitable_type(g, is_requantizable);
  const Type to = g.random.pick({Type::i8, Type::u8, Type::i16});
  g.input(g.data(from, g.shape()));
  g.output(to);
  if (g.random.one_in(5)) {
    if (from == Type::u8) g.call.set("data_zero_point", 128);
    if (to == Type::u8) g.call.set("out_zero_point", 128);
    return;
  }
  set_meaning(g, from, "data", near(g, from == Type::i16 ? 0x1p-12 : 0x1p-4));
  set_meaning(g, to, "out", any_scale(g, to == Type::i16 ? 0x1p-12 : 0x1p-4));
}

KernelModel& with_binary_checks(KernelModel& model) {
  return model.valid_call("a=i8[2,3] b=i8[3] out=i8")
      .invalid_argument({"a_scale=0", "b_scale=inf", "out_scale=-1", "a_zero_point=128",
                         "b_zero_point=-129", "out_zero_point=128"})
      .accepts({"a_zero_point=127", "b_zero_point=-128"})
      .shape_mismatch({"b=i8[2]"})
      .invalid_dtype({"a=u8[2,3]", "b=i16[3]", "out=i16"});
}

KernelModel& with_i16_and_bounds(KernelModel& model) {
  return with_binary_checks(model)
      .invalid_argument(
          {"low=-129", "high=128", "low=1 high=0", "b_zero_point=1 a=i16[1] b=i16[1] out=i16"})
      .accepts({"low=127", "high=-128", "low=-32768 high=32767 a=i16[1] b=i16[1] out=i16"});
}

KernelModel& with_sum_checks(KernelModel& model) {
  return with_i16_and_bounds(model)
      .invalid_argument(
          {"out_scale=1 b_scale=524288", "out_scale=1 a_scale=16384 a=i16[1] b=i16[1] out=i16"})
      .accepts({"b_scale=524287.97", "a_scale=16383.999 a=i16[1] b=i16[1] out=i16"});
}

[[maybe_unused]] const KernelModel* const kBinaryModels[] = {
    &with_sum_checks(add_model("add_quantized", evaluate_add_quantized, generate_sum)),
    &with_sum_checks(add_model("sub_quantized", evaluate_sub_quantized, generate_sum)),
    &with_i16_and_bounds(
        add_model("mul_quantized", evaluate_mul_quantized, generate_mul_quantized)),
    &with_binary_checks(add_model("squared_difference_quantized", evaluate_squared_difference,
                                  generate_squared_difference))};

PLUCK_MODEL(prelu_quantized)
    .valid_call("data=i8[2,3] slope=i8[3] out=i8")
    .invalid_argument({"data_scale=0", "slope_scale=0", "out_scale=0", "data_zero_point=128",
                       "slope_zero_point=128", "out_zero_point=128"})
    .shape_mismatch({"slope=i8[2]"})
    .invalid_dtype({"data=i16[2,3]", "slope=u8[3]", "out=u8"});

PLUCK_MODEL(requantize)
    .valid_call("data=u8[3] out=i8")
    .invalid_argument({"data_scale=0", "out_scale=inf", "data_zero_point=-1", "out_zero_point=128",
                       "data_zero_point=1 data=i16[3]", "out_zero_point=1 out=i16"})
    .accepts({"data_zero_point=255", "out_zero_point=-128"})
    .invalid_dtype({"data=u16[3]", "out=i32"});

}  // namespace
}  // namespace pluck::test
