// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

// A square window, with as much padding on every side.
template <int kWindow, int kStride, int kPadding = 0>
struct Pooling {
  static constexpr IntList kWindows{kWindow, kWindow}, kStrides{kStride, kStride};
  static constexpr PoolOptions kOptions{{kPadding, kPadding}, {kPadding, kPadding}};

  static Workload& max(const char* name) {
    return described(add(name, "max_pool",
                         [](Arguments& a) {
                           max_pool_out(a.ctx, a.in[0], kWindows, kStrides, a.out[0], kOptions);
                         }))
        .scratch([](Arguments& a) {
          return max_pool_scratch(a.in[0], kWindows, kStrides, kOptions).best;
        });
  }
  static Workload& average(const char* name) {
    return described(add(name, "average_pool",
                         [](Arguments& a) {
                           average_pool_out(a.ctx, a.in[0], kWindows, kStrides, a.out[0], kOptions);
                         }))
        .scratch([](Arguments& a) {
          return average_pool_scratch(a.in[0], kWindows, kStrides, kOptions).best;
        });
  }

  static Workload& described(Workload& row) {
    const auto twice = [](Int value) { return test::to_text(Ints{value, value}); };
    row.set("window", twice(kWindow)).set("stride", twice(kStride));
    return row.set("before", twice(kPadding))
        .set("after", twice(kPadding))
        .output(Type::i8)
        .exact_room();
  }
};

template <ResizeFilter kFilter, bool kHalfPixel>
Workload& doubling(const char* name) {
  Workload& row = add(name, "resize", [](Arguments& a) {
    resize_out(a.ctx, a.in[0], a.number[0], a.number[1], a.out[0], {kFilter, kHalfPixel});
  });
  row.set("height", 32).set("width", 32).set("half_pixel", kHalfPixel ? 1 : 0);
  row.set("filter", kFilter == ResizeFilter::nearest ? "nearest" : "bilinear");
  return row.activations(Type::i8, {1, 16, 16, 32}).output(Type::i8).exact_room();
}

void add_neighbours(const Workload& row) {
  Ints shape = row.inputs[0].shape;
  for (const Int channels : {1, 3, 8, 21}) {
    shape.back() = channels;
    row.neighbour("c" + test::to_text(channels)).shape(0, shape);
  }
  shape.back() = 8;
  row.neighbour("f32").shape(0, shape).data_type(Type::f32);
}

PLUCK_WORKLOADS(spatial) {
  add_neighbours(Pooling<2, 2>::max("op_max_pool_2x2").activations(Type::i8, {1, 32, 32, 16}));
  add_neighbours(Pooling<5, 1, 2>::max("op_max_pool_5x5_s1").activations(Type::i8, {1, 8, 8, 128}));
  add_neighbours(Pooling<2, 2>::average("op_avg_pool_2x2").activations(Type::i8, {1, 32, 32, 16}));
  add_neighbours(
      Pooling<8, 8>::average("op_avg_pool_global").activations(Type::i8, {1, 8, 8, 128}));
  add_neighbours(doubling<ResizeFilter::nearest, false>("op_resize_nearest_x2"));
  add_neighbours(doubling<ResizeFilter::bilinear, true>("op_resize_bilinear_x2"));
}

}  // namespace
}  // namespace pluck::bench
