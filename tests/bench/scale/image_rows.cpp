// SPDX-License-Identifier: Apache-2.0
// Pooling, resizing and camera frames.
#include "tests/bench/scale/scale.h"

namespace pluck::bench {
namespace {

Ints image(Sizes& n) { return {n("rows", 16), n("columns", 16), n("channels", 16)}; }

template <auto kPool, int kWindow, int kStride, int kPadding>
void add_pool(const char* name, const char* kernel, Type type) {
  static constexpr IntList kWindows{kWindow, kWindow}, kStrides{kStride, kStride};
  static constexpr PoolOptions kOptions{{kPadding, kPadding}, {kPadding, kPadding}};
  const Function call = [](Arguments& a) {
    kPool(a.ctx, a.in[0], kWindows, kStrides, a.out[0], kOptions);
  };
  add_scaled(name, kernel, call, [=](Workload& row, Sizes& n) {
    const auto twice = [](Int value) { return test::to_text(Ints{value, value}); };
    row.activations(type, image(n)).output(type);
    row.set("window", twice(kWindow)).set("stride", twice(kStride));
    row.set("before", twice(kPadding)).set("after", twice(kPadding));
  });
}

IntList whole_image(const Arguments& a) { return {a.in[0].size(0), a.in[0].size(1)}; }

PLUCK_WORKLOADS(scaled_pooling) {
  add_pool<max_pool_out, 2, 2, 0>("pooling:max_2x2", "max_pool", Type::i8);
  add_pool<max_pool_out, 5, 1, 2>("pooling:max_5x5", "max_pool", Type::i8);
  add_pool<average_pool_out, 3, 2, 1>("pooling:average_3x3", "average_pool", Type::i8);
  add_pool<average_pool_out, 2, 2, 0>("pooling:average_2x2_f32", "average_pool", Type::f32);

  const Function global = [](Arguments& a) {
    static constexpr IntList kStrides{1, 1};
    static constexpr PoolOptions kOptions;
    average_pool_out(a.ctx, a.in[0], kept<whole_image>(a), kStrides, a.out[0], kOptions);
  };
  add_scaled("pooling:global", "average_pool", global, [](Workload& row, Sizes& n) {
    const Ints shape = image(n);
    row.activations(Type::i8, shape).output(Type::i8);
    row.set("window", test::to_text(Ints{shape[0], shape[1]})).set("stride", "1,1");
  });
}

template <ResizeFilter kFilter>
void add_doubling(const char* name, const char* filter, Type type) {
  const Function call = [](Arguments& a) {
    resize_out(a.ctx, a.in[0], a.number[0], a.number[1], a.out[0], {kFilter});
  };
  add_scaled(name, "resize", call, [=](Workload& row, Sizes& n) {
    const Ints shape = {n("rows", 8), n("columns", 8), n("channels", 16)};
    row.activations(type, shape).output(type);
    row.set("height", 2 * shape[0]).set("width", 2 * shape[1]).set("filter", filter);
  });
}

PLUCK_WORKLOADS(scaled_resize) {
  add_doubling<ResizeFilter::nearest>("resize:nearest", "nearest", Type::i8);
  add_doubling<ResizeFilter::bilinear>("resize:bilinear", "bilinear", Type::i8);
  add_doubling<ResizeFilter::bilinear>("resize:bilinear_f32", "bilinear", Type::f32);
}

constexpr Quantization kLevels{1.0F / 255, -128};

// The frame grows alone, as with a better sensor, and then together with the model's input.
template <const PixelFormat& kFormat, FrameFilter kFilter>
void add_frame(const std::string& format, const std::string& filter, Int pixel_bytes) {
  const Function call = [](Arguments& a) {
    static constexpr FrameOptions kOptions{kFilter};
    frame_to_tensor_out(a.ctx, a.in[0], kFormat, kept<geometry_of>(a), kLevels, a.out[0], kOptions);
  };
  const std::string name = "camera:" + format + "_" + filter;
  add_scaled(name, "frame_to_tensor", call, [&](Workload& row, Sizes& n) {
    const Int width = n("both", n("frame", 320, 1024), 1024);
    const Int height = n("both", n("frame", 240, 750), 750);
    row.activations(Type::u8, {format == "nv12" ? height * 3 / 2 : height, width * pixel_bytes});
    row.set("frame_width", width).set("frame_height", height);
    row.set("model_width", n("both", 96, 320)).set("model_height", n("both", 96, 288));
    row.set("format", format).set("filter", filter).set("fit", "stretch").output(Type::i8);
    set_quantization(row, kLevels);
  });
}

PLUCK_WORKLOADS(scaled_camera) {
  add_frame<PixelFormat::rgb565, FrameFilter::bilinear>("rgb565", "bilinear", 2);
  add_frame<PixelFormat::nv12, FrameFilter::nearest>("nv12", "nearest", 1);
  add_frame<PixelFormat::yuyv, FrameFilter::area>("yuyv", "area", 2);
  add_frame<PixelFormat::bayer_rggb, FrameFilter::bilinear>("bayer_rggb", "bilinear", 1);
}

}  // namespace
}  // namespace pluck::bench
