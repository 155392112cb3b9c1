// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void masked_select(Arguments& a) { masked_select_out(a.ctx, a.in[0], a.in[1], a.out[0]); }
void compress(Arguments& a) { compress_out(a.ctx, a.in[0], a.in[1], a.number[0], a.out[0]); }
void masked_scatter(Arguments& a) {
  masked_scatter_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]);
}
void unique_consecutive(Arguments& a) {
  unique_consecutive_out(a.ctx, a.in[0], a.out[0], a.out[1]);
}

void plain_select(Arguments& a) {
  const float* data = a.in[0].data_as<float>();
  const auto* mask = static_cast<const std::uint8_t*>(a.in[1].data());
  float* out = a.out[0].data_as<float>();
  for (std::ptrdiff_t i = 0, count = a.in[0].count(); i < count; ++i) {
    if (mask[i] != 0) *out++ = data[i];
  }
}

void add_masked_select(Int length, Int side) {
  auto& base = add("masked_select_f32", "masked_select", masked_select)
                   .values(Type::f32, {length})
                   .mask(Type::boolean, {length}, 10)
                   .output(Type::f32)
                   .plain(plain_select);
  base.neighbour("exact_room").exact_room();
  base.neighbour("u8").data_type(Type::u8);
  base.neighbour("f16").data_type(Type::f16);
  base.neighbour("unaligned").layout(0, Layout::unaligned).layout(1, Layout::unaligned);
  base.neighbour("odd").shape(0, {length - 3}).shape(1, {length - 3});
  base.neighbour("sliced").shape(0, {side, side}).shape(1, {side, side}).layout(0, Layout::sliced);
  base.neighbour("row_mask").shape(0, {side, side}).shape(1, {side, 1});
  base.neighbour("column_mask").shape(0, {side, side}).shape(1, {side});
  base.neighbour("boxes").shape(0, {length / 4, 4}).shape(1, {length / 4, 1});
  base.neighbour("half").parameter(1, 50);
}

PLUCK_WORKLOADS(masked) {
  const Int side = amount(64, 512);
  const Int length = side * side;
  add_masked_select(length, side);

  auto& rows = add("compress_rows_f32", "compress", compress)
                   .values(Type::f32, {side, side})
                   .mask(Type::boolean, {side}, 50)
                   .set("axis", 0)
                   .output(Type::f32);
  rows.neighbour("columns").set("axis", 1);
  rows.neighbour("boxes").shape(0, {length / 4, 4}).shape(1, {length / 4});

  auto& scatter = add("masked_scatter_f32", "masked_scatter", masked_scatter)
                      .values(Type::f32, {length})
                      .mask(Type::boolean, {length}, 10)
                      .table(Type::f32, {length / 8})
                      .output(Type::f32);
  scatter.neighbour("in_place").in_place();

  auto& runs = add("unique_consecutive_u8", "unique_consecutive", unique_consecutive)
                   .mask(Type::u8, {length}, 5)
                   .output(Type::u8)
                   .output(kIndex);
  runs.neighbour("f32").data_type(Type::f32);
}

}  // namespace
}  // namespace pluck::bench
