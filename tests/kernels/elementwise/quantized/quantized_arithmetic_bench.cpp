// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

constexpr Quantization kA{0.05F, -3};
constexpr Quantization kB{0.03F, 7};
constexpr Quantization kSum{0.07F, 2};
constexpr Quantization kPixel{1 / 255.0F, 0};
constexpr Quantization kReal{0.06F, 2};

Workload& with(Workload& row, const std::string& prefix, Quantization quantization) {
  row.call.set_real(prefix + "scale", quantization.scale);
  return row.set(prefix + "zero_point", quantization.zero_point);
}

struct Operand {
  Ints shape;
  Quantization quantization;
};

// Prepares outside the count. Each row of one kernel has its own `kRow`, and so its own struct.
template <auto kRun, class Prepared, int kRow = 0, class Prepare, class... Options>
void add_binary(const char* name, const std::string& kernel, Prepare prepare, Type type,
                const Operand& a, const Operand& b, Quantization out, Options... options) {
  static Prepared prepared;
  KernelContext ctx;
  prepare(ctx, static_cast<Dtype>(type), a.quantization, b.quantization, out, prepared, options...);
  Workload& row = add(name, kernel, [](Arguments& given) {
    kRun(given.ctx, given.in[0], given.in[1], prepared, given.out[0]);
  });
  row.activations(type, a.shape).activations(type, b.shape).output(type);
  const bool is_prelu = kernel == "prelu_quantized";
  with(row, is_prelu ? "data_" : "a_", a.quantization);
  with(row, is_prelu ? "slope_" : "b_", b.quantization);
  with(row, "out_", out);
}

template <int kRow>
void add_sum(const char* name, Type type, const Operand& a, const Operand& b, Quantization out) {
  add_binary<add_quantized_run, PreparedAdd, kRow>(name, "add_quantized", add_quantized_prepare,
                                                   type, a, b, out, FusedClampOptions());
}

template <int kRow>
void add_product(const char* name, const Operand& a, const Operand& b, Quantization out) {
  add_binary<mul_quantized_run, PreparedMul, kRow>(name, "mul_quantized", mul_quantized_prepare,
                                                   Type::i8, a, b, out, FusedClampOptions());
}

template <Type kFrom>
void add_requantize(const char* name, const Operand& data, Quantization out) {
  static PreparedRequantize prepared;
  KernelContext ctx;
  requantize_prepare(ctx, static_cast<Dtype>(kFrom), Dtype::i8, data.quantization, out, prepared);
  Workload& row = add(name, "requantize",
                      [](Arguments& a) { requantize_run(a.ctx, a.in[0], prepared, a.out[0]); });
  row.activations(kFrom, data.shape).output(Type::i8);
  with(with(row, "data_", data.quantization), "out_", out);
}

void quantize(Arguments& a) {
  quantize_out(a.ctx, a.in[0], kReal, a.out[0], {Rounding::half_away});
}
void dequantize(Arguments& a) { dequantize_out(a.ctx, a.in[0], kA, a.out[0]); }

PLUCK_WORKLOADS(quantized_arithmetic) {
  const Ints map = sized({1, 16, 16, 32}, {1, 64, 64, 32});
  const Ints channels = {1, 1, 1, 32};
  const Operand features{map, kA};
  const Operand matrix{{64, 64}, kA};
  const Operand means{{64, 1}, kB};

  add_sum<0>("op_add_i8", Type::i8, features, {map, kB}, kSum);
  add_sum<1>("op_add_i8_channel", Type::i8, features, {channels, kB}, kSum);
  add_sum<2>("op_add_i16", Type::i16, {map, {0.0005F, 0}}, {map, {0.0003F, 0}}, {0.0007F, 0});
  // Half of these sums are ties.
  add_sum<3>("add_i8_ties", Type::i8, features, features, {2 * kA.scale, 2});
  add_product<0>("op_mul_i8", features, {map, kB}, {0.11F, 2});
  add_product<1>("op_mul_i8_se", features, {channels, {1 / 256.0F, -128}}, {0.04F, 2});
  add_binary<sub_quantized_run, PreparedSub>("op_sub_i8_last", "sub_quantized",
                                             sub_quantized_prepare, Type::i8, matrix, means, kSum,
                                             FusedClampOptions());
  add_binary<squared_difference_quantized_run, PreparedSquaredDifference>(
      "op_sqdiff_i8", "squared_difference_quantized", squared_difference_quantized_prepare,
      Type::i8, matrix, means, {0.4F, -128});
  add_binary<prelu_quantized_run, PreparedPrelu>("op_prelu_i8", "prelu_quantized",
                                                 prelu_quantized_prepare, Type::i8, features,
                                                 {{1, 1, 32}, {0.004F, 0}}, {0.04F, -30});
  add_requantize<Type::i8>("op_quantize_i8_i8", features, kSum);
  add_requantize<Type::u8>("op_quantize_u8_i8", {{1, 96, 96, 3}, kPixel}, {kPixel.scale, -128});

  Workload& to_i8 = add("op_quantize_f32_i8", "quantize", quantize).activations(Type::f32, map);
  with(to_i8, "", kReal).set("rounding", "half_away").output(Type::i8);
  Workload& to_f32 = add("op_dequantize_i8", "dequantize", dequantize).activations(Type::i8, map);
  with(to_f32, "", kA).output(Type::f32);
}

}  // namespace
}  // namespace pluck::bench
