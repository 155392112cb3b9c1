// SPDX-License-Identifier: Apache-2.0
// The plain loops call the C library, as an engineer's would.
#include <algorithm>
#include <cmath>

#include "tests/kernels/elementwise/channel_rows.h"

namespace pluck::bench {
namespace {

void make_positive(Array& data) {
  for (Int i = 0; i < data.count(); ++i) {
    data.set(i, test::from_real(Type::f32, std::fabs(data.real(i)) + 0.01));
  }
}

float plain_floor(float x) { return std::floor(x); }
float plain_ceil(float x) { return std::ceil(x); }
float plain_round(float x) { return std::rint(x); }
float plain_sqrt(float x) { return std::sqrt(x); }
float plain_rsqrt(float x) { return 1 / std::sqrt(x); }
float plain_exp(float x) { return std::exp(x); }
float plain_log(float x) { return std::log(x); }
float plain_sigmoid(float x) { return 1 / (1 + std::exp(-x)); }
float plain_tanh(float x) { return std::tanh(x); }
float plain_silu(float x) { return x / (1 + std::exp(-x)); }
float plain_hard_swish(float x) { return x * std::clamp(x + 3, 0.0F, 6.0F) * (1.0F / 6); }
float plain_gelu(float x) { return x / 2 * (1 + std::erf(x * 0.70710678F)); }
float plain_tanh_gelu(float x) {
  return x / 2 * (1 + std::tanh(0.79788456F * (x + 0.044715F * x * x * x)));
}
float plain_leaky_relu(float x) { return x >= 0 ? x : 0.01F * x; }

template <const Draw& kDraw, float (*kPlain)(float)>
Workload& sweep_unary(Workload& row, Function call) {
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  row.activations(Type::f32, {rows_of(kDraw), columns_of(kDraw)}).output(Type::f32).calling(call);
  row.has_rounding_rival = true;
  return row.plain(loop([](In<float> x, Out<float> y) {
    for (int i = 0; i < kCount; ++i) y[i] = kPlain(x[i]);
  }));
}

#define PLUCK_UNARY_ROW(kernel)           \
  sweep_unary<kDraw, plain_##kernel>(row, \
                                     [](Arguments& a) { kernel##_out(a.ctx, a.in[0], a.out[0]); })

PLUCK_SWEEP(floor) { PLUCK_UNARY_ROW(floor); }
PLUCK_SWEEP(ceil) { PLUCK_UNARY_ROW(ceil); }
PLUCK_SWEEP(round) { PLUCK_UNARY_ROW(round); }
PLUCK_SWEEP(sqrt) { PLUCK_UNARY_ROW(sqrt).edit(0, make_positive); }
PLUCK_SWEEP(rsqrt) { PLUCK_UNARY_ROW(rsqrt).edit(0, make_positive); }
PLUCK_SWEEP(exp) { PLUCK_UNARY_ROW(exp); }
PLUCK_SWEEP(log) { PLUCK_UNARY_ROW(log).edit(0, make_positive); }
PLUCK_SWEEP(sigmoid) { PLUCK_UNARY_ROW(sigmoid); }
PLUCK_SWEEP(tanh) { PLUCK_UNARY_ROW(tanh); }
PLUCK_SWEEP(silu) { PLUCK_UNARY_ROW(silu); }
PLUCK_SWEEP(hard_swish) { PLUCK_UNARY_ROW(hard_swish); }
PLUCK_SWEEP(leaky_relu) { PLUCK_UNARY_ROW(leaky_relu); }

PLUCK_SWEEP(gelu) {
  constexpr bool kApproximate = either(kDraw(3));
  row.set("approximate", kApproximate ? 1 : 0);
  sweep_unary<kDraw, kApproximate ? plain_tanh_gelu : plain_gelu>(
      row, [](Arguments& a) { gelu_out(a.ctx, a.in[0], a.out[0], {kApproximate}); });
}

PLUCK_SWEEP(prelu) {
  constexpr int kRows = rows_of(kDraw), kColumns = columns_of(kDraw);
  // Channels come last or first.
  constexpr bool kByRow = kDraw.is(Kind::large) && either(kDraw(3));
  row.activations(Type::f32, {kRows, kColumns}).output(Type::f32);
  row.values(Type::f32, kByRow ? Ints{kRows, 1} : Ints{kColumns});
  row.calling([](Arguments& a) { prelu_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
  row.plain(loop([](In<float> x, In<float> slopes, Out<float> y) {
    for (int r = 0; r < kRows; ++r) {
      for (int c = 0; c < kColumns; ++c) {
        const float value = x[r * kColumns + c];
        y[r * kColumns + c] = value >= 0 ? value : value * slopes[kByRow ? r : c];
      }
    }
  }));
}

PLUCK_SWEEP(pow) {
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  constexpr bool kOneExponent = either(kDraw(3));
  const Ints shape = {rows_of(kDraw), columns_of(kDraw)};
  row.activations(Type::f32, shape).edit(0, make_positive).output(Type::f32);
  row.values(Type::f32, kOneExponent ? Ints{} : shape).has_rounding_rival = true;
  row.calling([](Arguments& a) { pow_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
  row.plain(loop([](In<float> x, In<float> exponents, Out<float> y) {
    for (int i = 0; i < kCount; ++i) y[i] = std::pow(x[i], exponents[kOneExponent ? 0 : i]);
  }));
}

PLUCK_SWEEP(lookup) {
  using T = OneOf<kDraw(3), int8_t, int8_t, uint8_t>;
  using Entry = OneOf<kDraw(4), T, T, int16_t, float>;
  constexpr int kCount = rows_of(kDraw) * columns_of(kDraw);
  row.activations(type_of<T>(), {rows_of(kDraw), columns_of(kDraw)});
  row.table(type_of<Entry>(), {256}).output(type_of<Entry>());
  row.calling([](Arguments& a) { lookup_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
  row.plain(loop([](In<T> x, In<Entry> table, Out<Entry> y) {
    const Entry* const at_zero = table + (std::is_signed_v<T> ? 128 : 0);
    for (int i = 0; i < kCount; ++i) y[i] = at_zero[x[i]];
  }));
}

PLUCK_SWEEP(activation_table) {
  struct Choice {
    const char* name;
    TableFunction function;
    float (*plain)(float);
  };
  static constexpr Choice kChoice =
      one_of<Choice>(kDraw(1), {{"sigmoid", TableFunction::sigmoid, plain_sigmoid},
                                {"tanh", TableFunction::tanh, plain_tanh},
                                {"silu", TableFunction::silu, plain_silu},
                                {"gelu", TableFunction::gelu, plain_gelu},
                                {"hard_swish", TableFunction::hard_swish, plain_hard_swish},
                                {"leaky_relu", TableFunction::leaky_relu, plain_leaky_relu}});
  static constexpr Quantization kData{0.05F, between(kDraw(2), {-20, 20})}, kOut{0.03F, -100};
  set_quantization(row.set("function", kChoice.name), kData, "data_");
  set_quantization(row.output(Type::i8).exact_room(), kOut, "out_");
  row.calling(
      [](Arguments& a) { activation_table_out<kChoice.function>(a.ctx, kData, kOut, a.out[0]); });
  row.plain(loop([](Out<int8_t> table) {
    for (int i = 0; i < 256; ++i) {
      const float x = static_cast<float>(i - 128 - kData.zero_point) * kData.scale;
      const long steps = std::lround(kChoice.plain(x) / kOut.scale);
      table[i] = static_cast<int8_t>(std::clamp(steps + kOut.zero_point, -128L, 127L));
    }
  }));
}

}  // namespace
}  // namespace pluck::bench
