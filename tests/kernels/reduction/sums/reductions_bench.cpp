// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

constexpr auto kOverLast = ReduceOptions().set_axes({1}).set_keepdims(true);
constexpr auto kOverImage = ReduceOptions().set_axes({1, 2}).set_keepdims(true);
constexpr Quantization kData{0.05F, -3};

template <const ReduceOptions& kOptions>
void mean_quantized(Arguments& a) {
  mean_quantized_out(a.ctx, a.in[0], kData, {0.02F, 1}, a.out[0], kOptions);
}
void sum_quantized(Arguments& a) {
  sum_quantized_out(a.ctx, a.in[0], kData, {0.8F, 1}, a.out[0], kOverLast);
}
template <auto kKernel, const ReduceOptions& kOptions>
void reduce(Arguments& a) {
  kKernel(a.ctx, a.in[0], a.out[0], kOptions);
}

Workload& over(const char* axes, Type type, const Ints& shape, Workload& workload) {
  return workload.activations(type, shape).set("axes", axes).set("keepdims", 1).output(type);
}

void quantize(Workload& workload, const char* out_scale) {
  workload.set("data_scale", "0.05").set("data_zero_point", -3);
  workload.set("out_scale", out_scale).set("out_zero_point", 1);
}

PLUCK_WORKLOADS(reductions) {
  quantize(over("1,2", Type::i8, {1, 8, 8, 128},
                add("op_mean_i8_hw", "mean_quantized", mean_quantized<kOverImage>)),
           "0.02");
  quantize(over("1", Type::i8, {64, 64},
                add("op_mean_i8_last", "mean_quantized", mean_quantized<kOverLast>)),
           "0.02");
  quantize(over("1", Type::i8, {64, 64}, add("op_sum_i8_last", "sum_quantized", sum_quantized)),
           "0.8");
  over("1", Type::i8, {64, 64}, add("op_reduce_max_i8_last", "amax", reduce<amax_out, kOverLast>));

  auto& sum = over("1", Type::f32, sized({32, 128}, {256, 1024}),
                   add("sum_f32", "sum", reduce<sum_out, kOverLast>));
  sum.neighbour("long_rows").shape(0, sized({1, 4096}, {1, 262144}));
  sum.neighbour("columns").shape(0, sized({1, 128, 32}, {1, 256, 1024}));
  sum.neighbour("short_rows").shape(0, sized({1024, 4}, {65536, 4}));
  sum.neighbour("f16").data_type(Type::f16);
  sum.neighbour("u8_to_i32").type(0, Type::u8).output_type(0, Type::i32);
  over("1,2", Type::f32, sized({1, 7, 7, 64}, {1, 14, 14, 1024}),
       add("mean_f32_hw", "mean", reduce<mean_out, kOverImage>));
}

}  // namespace
}  // namespace pluck::bench
