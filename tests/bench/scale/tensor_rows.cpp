// SPDX-License-Identifier: Apache-2.0
// Arithmetic, activations, reductions, norms, softmax and layout.
#include "tests/bench/scale/scale.h"

namespace pluck::bench {
namespace {

constexpr Quantization kFirst{0.05F, -3};
constexpr Quantization kSecond{0.03F, 7};
constexpr Quantization kResult{0.07F, 2};

Ints matrix(Sizes& n) { return {n("rows", 64), n("columns", 64)}; }

template <auto kKernel>
void unary(Arguments& a) {
  kKernel(a.ctx, a.in[0], a.out[0]);
}
template <auto kKernel>
void with_default_options(Arguments& a) {
  kKernel(a.ctx, a.in[0], a.out[0], {});
}
template <auto kKernel>
void binary(Arguments& a) {
  kKernel(a.ctx, a.in[0], a.in[1], a.out[0]);
}
template <auto kKernel>
void quantized_binary(Arguments& a) {
  kKernel(a.ctx, a.in[0], a.in[1], kFirst, kSecond, kResult, a.out[0], {});
}

// Contiguous elementwise calls see only the number of elements.
void float_vector(Workload& row, Sizes& n) {
  row.activations(Type::f32, {n("elements", 4096)}).output(Type::f32);
}
void float_matrix(Workload& row, Sizes& n) {
  row.activations(Type::f32, matrix(n)).output(Type::f32);
}

template <Type kType>
void same_shapes(Workload& row, Sizes& n) {
  const Ints shape = {n("elements", 4096)};
  row.activations(kType, shape).activations(kType, shape).output(kType);
}
template <Type kType>
void by_column(Workload& row, Sizes& n) {
  const Ints shape = matrix(n);
  row.activations(kType, shape).activations(kType, {shape[1]}).output(kType);
}

template <auto kOperands>
void quantized(Workload& row, Sizes& n) {
  kOperands(row, n);
  set_quantization(row, kFirst, "a_");
  set_quantization(row, kSecond, "b_");
  set_quantization(row, kResult, "out_");
}

PLUCK_WORKLOADS(scaled_elementwise) {
  add_scaled("arithmetic:add", "add", binary<add_out>, same_shapes<Type::f32>);
  add_scaled("arithmetic:mul", "mul", binary<mul_out>, by_column<Type::f32>);
  add_scaled("arithmetic:exp", "exp", unary<exp_out>, float_vector);

  add_scaled("quantized:add", "add_quantized", quantized_binary<add_quantized_out>,
             quantized<same_shapes<Type::i8>>);
  add_scaled("quantized:mul", "mul_quantized", quantized_binary<mul_quantized_out>,
             quantized<by_column<Type::i8>>);
  const Function requantize = [](Arguments& a) {
    requantize_out(a.ctx, a.in[0], kFirst, kResult, a.out[0]);
  };
  add_scaled("quantized:requantize", "requantize", requantize, [](Workload& row, Sizes& n) {
    row.activations(Type::i8, {n("elements", 4096)}).output(Type::i8);
    set_quantization(row, kFirst, "data_");
    set_quantization(row, kResult, "out_");
  });

  add_scaled("activations:sigmoid", "sigmoid", unary<sigmoid_out>, float_vector);
  add_scaled("activations:gelu", "gelu", with_default_options<gelu_out>, float_vector);
  add_scaled("activations:prelu", "prelu", binary<prelu_out>, by_column<Type::f32>);
  add_scaled("activations:lookup", "lookup", binary<lookup_out>, [](Workload& row, Sizes& n) {
    row.activations(Type::i8, {n("elements", 4096)}).table(Type::i8, {256}).output(Type::i8);
  });
}

template <int kAxis>
constexpr auto kOver = ReduceOptions().set_axes({kAxis});

template <auto kKernel, Type kType, int kAxis>
void add_reduction(const char* name, const char* kernel) {
  const Function call = [](Arguments& a) { kKernel(a.ctx, a.in[0], a.out[0], kOver<kAxis>); };
  add_scaled(name, kernel, call, [](Workload& row, Sizes& n) {
    row.activations(kType, matrix(n)).set("axes", kAxis).output(kType);
  });
}

PLUCK_WORKLOADS(scaled_reductions) {
  add_reduction<sum_out, Type::f32, 1>("reductions:sum_of_rows", "sum");
  add_reduction<mean_out, Type::f32, 0>("reductions:mean_of_columns", "mean");
  add_reduction<amax_out, Type::i8, 1>("reductions:amax_of_rows", "amax");
  const Function mean = [](Arguments& a) {
    mean_quantized_out(a.ctx, a.in[0], kFirst, kResult, a.out[0], kOver<0>);
  };
  add_scaled("reductions:mean_quantized", "mean_quantized", mean, [](Workload& row, Sizes& n) {
    row.activations(Type::i8, matrix(n)).set("axes", 0).output(Type::i8);
    set_quantization(row, kFirst, "data_");
    set_quantization(row, kResult, "out_");
  });

  const Function layer_norm = [](Arguments& a) {
    layer_norm_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]);
  };
  add_scaled("norms:layer_norm", "layer_norm", layer_norm, [](Workload& row, Sizes& n) {
    by_column<Type::f32>(row, n);
    row.values(Type::f32, {matrix(n)[1]});
  });
  const Function rms_norm = [](Arguments& a) { rms_norm_out(a.ctx, a.in[0], a.in[1], a.out[0]); };
  add_scaled("norms:rms_norm", "rms_norm", rms_norm, by_column<Type::f32>);
  add_scaled("norms:l2_normalize", "l2_normalize", with_default_options<l2_normalize_out>,
             float_matrix);

  const Function softmax = [](Arguments& a) { softmax_out(a.ctx, a.in[0], {}, a.out[0]); };
  add_scaled("softmax:softmax", "softmax", softmax, float_matrix);
  add_scaled("softmax:log_softmax", "log_softmax", with_default_options<log_softmax_out>,
             float_matrix);
  const Function integers = [](Arguments& a) {
    softmax_quantized_out(a.ctx, a.in[0], kFirst, a.out[0]);
  };
  add_scaled("softmax:quantized", "softmax_quantized", integers, [](Workload& row, Sizes& n) {
    set_quantization(row.activations(Type::i8, matrix(n)).output(Type::i8), kFirst, "data_");
  });
}

Ints feature_map(Sizes& n) { return {n("rows", 16), n("columns", 16), n("channels", 16)}; }

constexpr IntList kMargins = {1, 1, 0};
constexpr IntList kRepeats = {1, 2, 2};
constexpr IntList kToPlanes = {2, 0, 1};

template <PadMode kMode>
void add_pad(const char* mode) {
  const Function pad = [](Arguments& a) {
    pad_out(a.ctx, a.in[0], a.in[1], kMargins, kMargins, a.out[0], {kMode});
  };
  add_scaled(std::string("layout:pad_") + mode, "pad", pad, [=](Workload& row, Sizes& n) {
    row.activations(Type::i8, feature_map(n)).activations(Type::i8, {}).output(Type::i8);
    row.set("before", "1,1,0").set("after", "1,1,0").set("mode", mode);
  });
}

PLUCK_WORKLOADS(scaled_layout) {
  add_pad<PadMode::constant>("constant");
  add_pad<PadMode::reflect>("reflect");
  const Function concat = [](Arguments& a) { concat_out(a.ctx, {a.in[0], a.in[1]}, 2, a.out[0]); };
  add_scaled("layout:concat", "concat", concat, [](Workload& row, Sizes& n) {
    row.activations(Type::i8, feature_map(n)).activations(Type::i8, feature_map(n));
    row.set("axis", 2).output(Type::i8);
  });
  const Function tile = [](Arguments& a) { tile_out(a.ctx, a.in[0], kRepeats, a.out[0]); };
  add_scaled("layout:tile", "tile", tile, [](Workload& row, Sizes& n) {
    row.activations(Type::i8, feature_map(n)).set("repeats", "1,2,2").output(Type::i8);
  });
  const Function transpose = [](Arguments& a) {
    transpose_out(a.ctx, a.in[0], kToPlanes, a.out[0]);
  };
  add_scaled("layout:transpose", "transpose", transpose, [](Workload& row, Sizes& n) {
    row.activations(Type::i8, feature_map(n)).set("perm", "2,0,1").output(Type::i8);
  });
  const Function slide = [](Arguments& a) { slide_out(a.ctx, a.in[0], a.in[1], 0, a.out[0]); };
  add_scaled("layout:slide", "slide", slide, [](Workload& row, Sizes& n) {
    const Ints window = {n("rows", 49), n("columns", 40)};
    row.activations(Type::i8, window).activations(Type::i8, {1, window[1]});
    row.set("axis", 0).output(Type::i8);
  });
}

}  // namespace
}  // namespace pluck::bench
