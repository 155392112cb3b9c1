// SPDX-License-Identifier: Apache-2.0
#include <cmath>

#include "tests/reference/quantized.h"

namespace pluck::test {
namespace {

bool is_dequantizable(Type type) { return is_short_integer(type) || type == Type::i32; }

void requantize(Evaluation& e, bool to_integers, bool per_axis) {
  const Array& data = e.input(0);
  const Type type = e.output_type(0);
  require(to_integers ? is_short_float(data.type) && is_short_integer(type)
                      : is_dequantizable(data.type) && is_short_float(type),
          kInvalidDtype);
  std::vector<float> scales;
  Ints zero_points;
  Int inner = 1;
  if (per_axis) {
    const Lines lines(data.shape, resolve_axis(e.integer("axis"), data.rank()));
    const Array& given = e.input(1);
    const Array zeros = e.input_count() > 2 ? e.index_input(2) : Array(Type::i8, given.shape);
    require(given.type == Type::f32 && width_of(zeros.type) <= 4, kInvalidDtype);
    require(given.shape == Ints{lines.length} && zeros.shape == given.shape, kShapeMismatch);
    for (Int i = 0; i < lines.length; ++i) {
      scales.push_back(single(given, i));
      zero_points.push_back(zeros.integer(i));
    }
    inner = lines.inner;
  } else {
    scales = {single(e, "scale", 1)};
    zero_points = {e.integer("zero_point", 0)};
  }
  const bool rounds_away =
      to_integers && e.word("rounding", {"half_even", "half_away"}) == "half_away";
  Array& out = e.values(0, type, data.shape);
  for (const float scale : scales) require_scale(scale);
  for (const Int zero_point : zero_points) {
    require_zero_point(zero_point, to_integers ? type : data.type);
  }
  for (Int i = 0; i < data.count(); ++i) {
    const std::size_t channel = to_size(i / inner) % scales.size();
    if (to_integers) {
      const double ratio = single(data, i) / scales[channel];
      const double steps =
          std::isnan(ratio) ? 0 : (rounds_away ? std::round(ratio) : std::nearbyint(ratio));
      out.set(i, saturated(steps + static_cast<double>(zero_points[channel]), type));
    } else {
      set_single(out, i,
                 static_cast<float>(data.integer(i) - zero_points[channel]) * scales[channel]);
    }
  }
}

void generate_requantize(Generator& g, bool to_integers, bool per_axis) {
  const Type integer = suitable_type(g, to_integers ? is_short_integer : is_dequantizable);
  const Type real = g.random.pick({Type::f32, Type::f32, Type::f16, Type::bf16});
  const Array data = g.input(g.data(to_integers ? real : integer, g.shape()));
  g.output(to_integers ? integer : real);
  if (to_integers) g.word("rounding", {"half_even", "half_away"});
  if (!per_axis) return choose_quantization(g, integer);
  const Ints length = {Lines(data.shape, g.axis(data.rank())).length};
  Array scales(Type::f32, length);
  Random bulk = g.random.fork();
  for (Int i = 0; i < length[0]; ++i) set_single(scales, i, bulk.pick({1.0F, 0.1F, 0.013F, 3.0F}));
  if (length[0] > 0 && g.random.one_in(12)) {
    set_single(scales, bulk.below(length[0]), bulk.pick({0.0F, -1.0F}));
  }
  g.input(scales);
  if (g.random.one_in(3)) return;
  const Type zero_type = g.random.one_in(6) ? static_cast<Type>(g.random.between(1, 6)) : integer;
  g.input(integer == Type::i32 ? Array(zero_type, length) : g.data(zero_type, length));
}

void evaluate_quantize(Evaluation& e) { requantize(e, true, false); }

void generate_quantize(Generator& g) { generate_requantize(g, true, false); }

PLUCK_MODEL(quantize)
    .rounds_floats()
    .valid_call("data=f32[3] out=i8")
    .invalid_argument({"scale=0", "scale=nan", "zero_point=128", "zero_point=-129"})
    .invalid_dtype({"data=i8[3]", "out=f32"})
    .accepts({"zero_point=127", "zero_point=-128"});

void evaluate_quantize_per_axis(Evaluation& e) { requantize(e, true, true); }

void generate_quantize_per_axis(Generator& g) { generate_requantize(g, true, true); }

PLUCK_MODEL(quantize_per_axis)
    .rounds_floats()
    .valid_call("data=f32[2,3] scales=f32[3]0x3f800000 zero_points=i32[3] axis=1 out=i8")
    .invalid_argument({"scales=f32[3]", "zero_points=i32[3]128"})
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"scales=f32[2]", "scales=f32[1,3]", "zero_points=i32[2]"})
    .invalid_dtype({"data=i8[2,3]", "scales=f64[3]", "zero_points=f32[3]", "out=f32"});

void evaluate_dequantize(Evaluation& e) { requantize(e, false, false); }

void generate_dequantize(Generator& g) { generate_requantize(g, false, false); }

PLUCK_MODEL(dequantize)
    .rounds_floats()
    .valid_call("data=u8[3] out=f32")
    .invalid_argument({"scale=-1", "scale=inf", "zero_point=256", "zero_point=-1"})
    .invalid_dtype({"data=f32[3]", "out=i8"})
    .accepts({"zero_point=255"});

void evaluate_dequantize_per_axis(Evaluation& e) { requantize(e, false, true); }

void generate_dequantize_per_axis(Generator& g) { generate_requantize(g, false, true); }

PLUCK_MODEL(dequantize_per_axis)
    .rounds_floats()
    .valid_call("data=i8[2,3] scales=f32[3]0x3f800000 zero_points=i32[3] axis=1 out=f32")
    .invalid_argument({"scales=f32[3]", "zero_points=i32[3]128"})
    .invalid_axis({"axis=2", "axis=-3"})
    .shape_mismatch({"scales=f32[2]", "zero_points=i32[1,3]"})
    .invalid_dtype({"data=f32[2,3]", "scales=f64[3]", "out=i8"});

}  // namespace
}  // namespace pluck::test
