// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

// Made beforehand, like the views.
constexpr IntList kToPlanes = {0, 3, 1, 2};
constexpr IntList kToPixels = {0, 2, 3, 1};
constexpr IntList kSwapHeads = {0, 2, 1, 3};
constexpr IntList kSwapLastTwo = {0, 1, 3, 2};

template <const IntList& kPerm>
void transpose(Arguments& a) {
  transpose_out(a.ctx, a.in[0], kPerm, a.out[0]);
}
void copy(Arguments& a) { copy_out(a.ctx, a.in[0], a.out[0]); }

void plain_to_planes(Arguments& a) {
  const std::ptrdiff_t pixels = a.in[0].size(1) * a.in[0].size(2), channels = a.in[0].size(3);
  const std::int8_t* data = a.in[0].data_as<std::int8_t>();
  std::int8_t* out = a.out[0].data_as<std::int8_t>();
  for (std::ptrdiff_t channel = 0; channel < channels; ++channel) {
    for (std::ptrdiff_t i = 0; i < pixels; ++i) *out++ = data[i * channels + channel];
  }
}

void add_transposes() {
  const Int side = amount(32, 256);
  auto& base = add("permute_i8", "transpose", transpose<kToPlanes>)
                   .values(Type::i8, {1, side, side, 16})
                   .set("perm", "0,3,1,2")
                   .output(Type::i8)
                   .plain(plain_to_planes);
  base.neighbour("odd").shape(0, {1, side + 1, side - 3, 17});
  base.neighbour("unaligned").layout(0, Layout::unaligned);
  base.neighbour("sliced").layout(0, Layout::sliced);
  base.neighbour("i16").data_type(Type::i16);
  base.neighbour("f32").data_type(Type::f32);
  base.neighbour("f32_3_channels").data_type(Type::f32).shape(0, {1, side, side, 3});
  for (const Int channels : {3, 4, 16, 21}) {
    const std::string name = test::to_text(channels) + "_channels";
    if (channels != 16) base.neighbour(name).shape(0, {1, side, side, channels});
    base.neighbour("back_" + name)
        .shape(0, {1, channels, side, side})
        .calling(transpose<kToPixels>)
        .set("perm", "0,2,3,1");
  }
  base.neighbour("heads").calling(transpose<kSwapHeads>).set("perm", "0,2,1,3");
  for (const Type type : {Type::i8, Type::f32}) {
    base.neighbour(type == Type::i8 ? "square" : "f32_square")
        .data_type(type)
        .shape(0, sized({1, 1, 96, 96}, {1, 1, 1024, 1024}))
        .calling(transpose<kSwapLastTwo>)
        .set("perm", "0,1,3,2");
  }
}

PLUCK_WORKLOADS(copy) {
  add_transposes();

  const Ints shape = sized({32, 64}, {512, 512});
  auto& slice = add("copy_sliced_f32", "copy", copy)
                    .values(Type::f32, shape)
                    .layout(0, Layout::sliced)
                    .output(Type::f32);
  slice.neighbour("dense").layout(0, Layout::dense);
  slice.neighbour("stepped").layout(0, Layout::stepped);
  slice.neighbour("i8").data_type(Type::i8).shape(0, {shape[0], 4 * shape[1]});
  slice.neighbour("short_rows").shape(0, {shape[0] * shape[1] / 4, 4});
}

}  // namespace
}  // namespace pluck::bench
