// SPDX-License-Identifier: Apache-2.0
#include <algorithm>
#include <cmath>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

constexpr Quantization kStep{0.01F, 3};

void quantize(Arguments& a) { quantize_out(a.ctx, a.in[0], kStep, a.out[0]); }
void dequantize(Arguments& a) { dequantize_out(a.ctx, a.in[0], kStep, a.out[0]); }
void quantize_per_axis(Arguments& a) {
  quantize_per_axis_out(a.ctx, a.in[0], {a.number[0], a.in[1]}, a.out[0]);
}
void dequantize_per_axis(Arguments& a) {
  dequantize_per_axis_out(a.ctx, a.in[0], {a.number[0], a.in[1]}, a.out[0]);
}
void cast(Arguments& a) { cast_out(a.ctx, a.in[0], a.out[0]); }
void compare(Arguments& a) { compare_out(a.ctx, a.in[0], a.in[1], Relation::greater, a.out[0]); }
void compare_scalar(Arguments& a) {
  compare_scalar_out(a.ctx, a.in[0], 0.5, Relation::greater, a.out[0]);
}

template <class From, class To, class Convert>
void each(Arguments& a, Convert convert) {
  const From* const first = a.in[0].data_as<From>();
  std::transform(first, first + a.in[0].count(), static_cast<To*>(a.out[0].data()), convert);
}

void plain_quantize(Arguments& a) {
  each<float, std::int8_t>(a, [](float x) {
    return static_cast<std::int8_t>(
        std::clamp(std::lrint(x / kStep.scale) + kStep.zero_point, -128L, 127L));
  });
}

void plain_dequantize(Arguments& a) {
  each<std::int8_t, float>(
      a, [](std::int8_t q) { return static_cast<float>(q - kStep.zero_point) * kStep.scale; });
}

void plain_compare(Arguments& a) {
  each<std::int8_t, bool>(a, [](std::int8_t q) { return q > 0; });
}

void make_scales(Array& scales) {
  for (Int i = 0; i < scales.count(); ++i) {
    scales.set(i, test::from_real(Type::f32, 0.01 + 0.001 * static_cast<double>(i)));
  }
}

// Weights have a scale for each row; activations may have one for each channel, the last axis.
void add_per_axis(const char* kernel, Function function, Type from, Type to, const Ints& shape) {
  auto& rows = add(std::string(kernel) + "_i8", kernel, function).values(from, shape);
  rows.values(Type::f32, {shape[0]}).edit(1, make_scales).set("axis", 0).output(to);
  rows.neighbour("last_axis").set("axis", 1);
}

PLUCK_WORKLOADS(conversions) {
  const Ints shape = sized({64, 64}, {512, 512});
  auto& narrowing =
      add("quantize_i8", "quantize", quantize).values(Type::f32, shape).output(Type::i8);
  narrowing.set("scale", "0.01").set("zero_point", 3).plain(plain_quantize);
  narrowing.neighbour("i16").output_type(0, Type::i16);

  auto& widening =
      add("dequantize_i8", "dequantize", dequantize).values(Type::i8, shape).output(Type::f32);
  widening.set("scale", "0.01").set("zero_point", 3).plain(plain_dequantize);
  widening.neighbour("i16").type(0, Type::i16);
  widening.neighbour("unaligned").layout(0, Layout::unaligned);

  add_per_axis("quantize_per_axis", quantize_per_axis, Type::f32, Type::i8, shape);
  add_per_axis("dequantize_per_axis", dequantize_per_axis, Type::i8, Type::f32, shape);

  auto& casting = add("cast_f32_i32", "cast", cast).values(Type::f32, shape).output(Type::i32);
  casting.neighbour("to_u8").output_type(0, Type::u8);
  casting.neighbour("from_i16").type(0, Type::i16);

  auto& scalar = add("compare_scalar_i8", "compare_scalar", compare_scalar).values(Type::i8, shape);
  scalar.set("value", "0.5").set("relation", "greater").output(Type::boolean).plain(plain_compare);
  add("compare_f32", "compare", compare)
      .values(Type::f32, shape)
      .values(Type::f32, shape)
      .set("relation", "greater")
      .output(Type::boolean);
}

}  // namespace
}  // namespace pluck::bench
