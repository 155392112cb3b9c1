// SPDX-License-Identifier: Apache-2.0
// The arithmetic for which XNNPACK has a kernel, on the feature map of a small image model.
#include <cmath>

#include "tests/bench/native/rivals.h"

namespace pluck::bench {
namespace {

constexpr std::size_t kSide = 28, kChannels = 64, kPixels = kSide * kSide;
constexpr std::size_t kMap[] = {1, kSide, kSide, kChannels};
constexpr Quantization kA{0.05F, -3}, kB{0.03F, 7}, kOut{0.11F, 2};

template <class T>
Workload& add_on_map(const char* kernel, Function rival, const char* variant = "") {
  const std::string name = std::string("xnnpack-") + test::name_of(type_of<T>()) + variant;
  Workload& row = add_beside("XNNPACK", kernel, name, rival);
  // Its quantized kernels do not round as TFLM's do.
  row.library_tolerance = std::is_integral_v<T> ? 1 : 1e-5;
  row.has_rounding_rival = true;
  return row.activations(type_of<T>(), {1, kSide, kSide, kChannels}).output(type_of<T>());
}

// The second input is the last `kRank` axes of a map.
template <class T, std::size_t kRank, class Create, class Setup>
void run_binary(Arguments& a, Create create, Setup setup) {
  run_operator(a, create, [&](xnn_operator_t op) {
    return setup(op, 4, kMap, kRank, kMap + 4 - kRank, buffer<T>(a, 0), buffer<T>(a, 1),
                 buffer<T>(a, 2), nullptr);
  });
}

template <class T, std::size_t kRank>
Workload& add_binary(const char* kernel, Function rival) {
  return add_on_map<T>(kernel, rival, kRank == 1 ? "-channel" : "")
      .activations(type_of<T>(), Ints(kMap + 4 - kRank, kMap + 4));
}

template <std::size_t kRank, auto kKernel, auto kCreate, auto kSetup>
void add_float_binary(const char* kernel) {
  add_binary<float, kRank>(kernel, [](Arguments& a) {
    run_binary<float, kRank>(
        a, [](xnn_operator_t* op) { return kCreate(-INFINITY, INFINITY, 0, op); }, kSetup);
  }).calling([](Arguments& a) { kKernel(a.ctx, a.in[0], a.in[1], a.out[0]); });
}

template <std::size_t kRank, auto kKernel, auto kCreate, auto kSetup>
void add_quantized_binary(const char* kernel) {
  Workload& row = add_binary<int8_t, kRank>(kernel, [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return kCreate(kA.zero_point, kA.scale, kB.zero_point, kB.scale, kOut.zero_point, kOut.scale,
                     INT8_MIN, INT8_MAX, 0, op);
    };
    run_binary<int8_t, kRank>(a, create, kSetup);
  });
  set_quantization(row, kA, "a_");
  set_quantization(row, kB, "b_");
  set_quantization(row, kOut, "out_");
  row.calling([](Arguments& a) { kKernel(a.ctx, a.in[0], a.in[1], kA, kB, kOut, a.out[0], {}); });
}

template <auto kKernel, auto kCreate, auto kSetup>
void add_unary(const char* kernel) {
  add_on_map<float>(kernel, [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return kCreate(kChannels, kChannels, kChannels, 0, op);
    };
    run_operator<float, float>(a, kPixels, create, kSetup);
  }).calling([](Arguments& a) { kKernel(a.ctx, a.in[0], a.out[0]); });
}

void add_prelu() {
  add_binary<float, 1>("prelu", [](Arguments& a) {
    const auto create = [&](xnn_operator_t* op) {
      return xnn_create_prelu_nc_f32(kChannels, kChannels, kChannels, buffer<float>(a, 1), 0, op);
    };
    run_operator<float, float>(a, kPixels, create, xnn_setup_prelu_nc_f32);
  }).calling([](Arguments& a) { prelu_out(a.ctx, a.in[0], a.in[1], a.out[0]); });
}

// `sizes` come between the batch and the buffers.
template <class T, class Create, class Setup, class... Size>
void run_on_map(Arguments& a, Create create, Setup setup, Size... sizes) {
  run_operator(a, create, [&](xnn_operator_t op) {
    return setup(op, 1, sizes..., buffer<T>(a, 0), buffer<T>(a, 1), nullptr);
  });
}

template <class T, auto kCreate, auto kSetup>
void add_max_pool() {
  Workload& row = add_on_map<T>("max_pool", [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return kCreate(0, 0, 0, 0, 3, 3, 2, 2, 1, 1, kChannels, kChannels, kChannels,
                     std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max(), 0, op);
    };
    run_on_map<T>(a, create, kSetup, kSide, kSide);
  });
  row.set("window", "3,3").set("stride", "2,2").scratch(ample_scratch);
  row.calling([](Arguments& a) { max_pool_out(a.ctx, a.in[0], {3, 3}, {2, 2}, a.out[0]); });
}

void add_average_pool() {
  Workload& row = add_on_map<float>("average_pool", [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return xnn_create_average_pooling2d_nhwc_f32(0, 0, 0, 0, 2, 2, 2, 2, kChannels, kChannels,
                                                   kChannels, -INFINITY, INFINITY, 0, op);
    };
    run_on_map<float>(a, create, xnn_setup_average_pooling2d_nhwc_f32, kSide, kSide);
  });
  row.set("window", "2,2").set("stride", "2,2").scratch(ample_scratch);
  row.calling([](Arguments& a) { average_pool_out(a.ctx, a.in[0], {2, 2}, {2, 2}, a.out[0]); });
}

template <class T, auto kCreate, auto kSetup>
void add_resize() {
  Workload& row = add_on_map<T>("resize", [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return kCreate(kChannels, kChannels, kChannels, 0, op);
    };
    run_on_map<T>(a, create, kSetup, kSide, kSide, 2 * kSide, 2 * kSide);
  });
  row.set("height", 2 * kSide).set("width", 2 * kSide);
  row.calling([](Arguments& a) { resize_out(a.ctx, a.in[0], 2 * kSide, 2 * kSide, a.out[0]); });
}

void add_means() {
  Workload& floats = add_on_map<float>("mean", [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return xnn_create_global_average_pooling_nwc_f32(kChannels, kChannels, kChannels, -INFINITY,
                                                       INFINITY, 0, op);
    };
    run_on_map<float>(a, create, xnn_setup_global_average_pooling_nwc_f32, kPixels);
  });
  floats.set("axes", "1,2").calling([](Arguments& a) {
    mean_out(a.ctx, a.in[0], a.out[0], ReduceOptions().set_axes({1, 2}));
  });

  Workload& bytes = add_on_map<int8_t>("mean_quantized", [](Arguments& a) {
    const auto create = [](xnn_operator_t* op) {
      return xnn_create_global_average_pooling_nwc_qs8(kChannels, kChannels, kChannels,
                                                       kA.zero_point, kA.scale, kB.zero_point,
                                                       kB.scale, INT8_MIN, INT8_MAX, 0, op);
    };
    run_on_map<int8_t>(a, create, xnn_setup_global_average_pooling_nwc_qs8, kPixels);
  });
  set_quantization(bytes, kA, "data_");
  set_quantization(bytes, kB, "out_");
  bytes.set("axes", "1,2").calling([](Arguments& a) {
    mean_quantized_out(a.ctx, a.in[0], kA, kB, a.out[0], ReduceOptions().set_axes({1, 2}));
  });
}

void add_pad() {
  Workload& row = add_on_map<int8_t>("pad", [](Arguments& a) {
    static constexpr std::size_t kMargins[] = {0, 1, 1, 0};
    static constexpr int8_t kZero = 0;
    run_operator(
        a, [](xnn_operator_t* op) { return xnn_create_constant_pad_nd_x8(&kZero, 0, op); },
        [&](xnn_operator_t op) {
          return xnn_setup_constant_pad_nd_x8(op, 4, kMap, kMargins, kMargins, a.buffers[0],
                                              a.buffers[1], nullptr);
        });
  });
  row.set("before", "0,1,1,0").set("after", "0,1,1,0");
  row.calling([](Arguments& a) {
    pad_out(a.ctx, a.in[0], none, {0, 1, 1, 0}, {0, 1, 1, 0}, a.out[0]);
  });
}

PLUCK_WORKLOADS(xnnpack_arithmetic) {
  add_float_binary<4, add_out, xnn_create_add_nd_f32, xnn_setup_add_nd_f32>("add");
  add_float_binary<1, mul_out, xnn_create_multiply_nd_f32, xnn_setup_multiply_nd_f32>("mul");
  add_quantized_binary<4, add_quantized_out, xnn_create_add_nd_qs8, xnn_setup_add_nd_qs8>(
      "add_quantized");
  add_quantized_binary<1, mul_quantized_out, xnn_create_multiply_nd_qs8, xnn_setup_multiply_nd_qs8>(
      "mul_quantized");
  add_unary<abs_out, xnn_create_abs_nc_f32, xnn_setup_abs_nc_f32>("abs");
  add_unary<floor_out, xnn_create_floor_nc_f32, xnn_setup_floor_nc_f32>("floor");
  add_unary<sigmoid_out, xnn_create_sigmoid_nc_f32, xnn_setup_sigmoid_nc_f32>("sigmoid");
  add_unary<hard_swish_out, xnn_create_hardswish_nc_f32, xnn_setup_hardswish_nc_f32>("hard_swish");
  add_prelu();
  add_max_pool<float, xnn_create_max_pooling2d_nhwc_f32, xnn_setup_max_pooling2d_nhwc_f32>();
  add_max_pool<int8_t, xnn_create_max_pooling2d_nhwc_s8, xnn_setup_max_pooling2d_nhwc_s8>();
  add_average_pool();
  add_resize<float, xnn_create_resize_bilinear2d_nhwc_f32, xnn_setup_resize_bilinear2d_nhwc_f32>();
  add_resize<int8_t, xnn_create_resize_bilinear2d_nhwc_s8, xnn_setup_resize_bilinear2d_nhwc_s8>();
  add_means();
  add_pad();
}

}  // namespace
}  // namespace pluck::bench
