// SPDX-License-Identifier: Apache-2.0
#include <cstring>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

template <Reduce kReduce>
void scatter_elements(Arguments& a) {
  scatter_elements_out(a.ctx, a.in[0], a.in[1], a.in[2], a.number[0], a.out[0],
                       ScatterElementsOptions().set_reduce(kReduce));
}

template <Reduce kReduce>
void scatter_slices(Arguments& a) {
  scatter_slices_out(a.ctx, a.in[0], a.in[1], a.in[2], a.number[0], a.out[0],
                     ScatterOptions().set_reduce(kReduce));
}

void scatter_nd(Arguments& a) { scatter_nd_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]); }

void index_put(Arguments& a) {
  index_put_out(a.ctx, a.in[0], a.in[1], {a.in[2], a.in[3]}, {0, 1}, a.out[0]);
}

// The plain loops stop at a bad index, which may leave the output half written.
void plain_add(Arguments& a) {
  const auto slots = static_cast<std::size_t>(a.in[0].count());
  float* out = a.out[0].data_as<float>();
  std::memcpy(out, a.in[0].data(), slots * sizeof(float));
  const Index* index = a.in[1].data_as<Index>();
  const float* update = a.in[2].data_as<float>();
  for (const Index* end = index + a.in[1].count(); index != end; ++index, ++update) {
    if (static_cast<std::size_t>(*index) >= slots) return;
    out[*index] += *update;
  }
}

void plain_cache_row(Arguments& a) {
  const std::ptrdiff_t heads = a.in[0].size(1), rows = a.in[0].size(2), width = a.in[0].size(3);
  const Index row = *a.in[1].data_as<Index>();
  if (row < 0 || row >= rows) return;
  for (std::ptrdiff_t head = 0; head < heads; ++head) {
    std::memcpy(a.out[0].data_as<float>() + (head * rows + row) * width,
                a.in[2].data_as<float>() + head * width,
                static_cast<std::size_t>(width) * sizeof(float));
  }
}

void add_scatter_elements() {
  const Int slots = amount(256, 4096);
  const Int updates = amount(2048, 262144);
  auto& sums = add("scatter_add_f32", "scatter_elements", scatter_elements<Reduce::add>)
                   .values(Type::f32, {slots})
                   .indices({updates}, slots)
                   .values(Type::f32, {updates})
                   .set("axis", 0)
                   .set("reduce", "add")
                   .output(Type::f32)
                   .plain(plain_add);
  sums.neighbour("negative").negative(1);
  sums.neighbour(kFirmware ? "i64_indices" : "i32_indices").type(1, kOtherIndex);
  sums.neighbour("u16_indices").type(1, Type::u16);
  sums.neighbour("stepped").layout(1, Layout::stepped).layout(2, Layout::stepped);
  sums.neighbour("i16").data_type(Type::i16).type(2, Type::i16);
  sums.neighbour("f16").data_type(Type::f16).type(2, Type::f16);
  sums.neighbour("replace").set("reduce", "replace").calling(scatter_elements<Reduce::replace>);
  sums.neighbour("max").set("reduce", "max").calling(scatter_elements<Reduce::max>);
}

void add_scatter_slices() {
  auto& cache = add("index_put_cache", "scatter_slices", scatter_slices<Reduce::replace>)
                    .table(Type::f32, {1, 4, 64, 32})
                    .indices({1}, 64)
                    .values(Type::f32, {1, 4, 1, 32})
                    .set("axis", 2)
                    .output(Type::f32)
                    .in_place()
                    .plain(plain_cache_row);
  cache.neighbour("negative").negative(1);
  cache.neighbour(kFirmware ? "i64_indices" : "i32_indices").type(1, kOtherIndex);
  cache.neighbour("long_cache").shape(0, {1, 4, 256, 32});
  cache.neighbour("odd").shape(0, {1, 4, 64, 31}).shape(2, {1, 4, 1, 31});

  const Int rows = amount(64, 4096);
  add("segment_sum_f32", "scatter_slices", scatter_slices<Reduce::add>)
      .values(Type::f32, {16, 64})
      .indices({rows}, 16)
      .values(Type::f32, {rows, 64})
      .set("axis", 0)
      .set("reduce", "add")
      .output(Type::f32);
}

void add_scatter_by_coordinates() {
  const Int side = amount(32, 256);
  const Int tuples = amount(256, 65536);
  add("scatter_nd_f32", "scatter_nd", scatter_nd)
      .table(Type::f32, {side, side, 4})
      .indices({tuples, 2}, side)
      .values(Type::f32, {tuples, 4})
      .output(Type::f32)
      .in_place();
  add("index_put_f32", "index_put", index_put)
      .table(Type::f32, {side, side, 4})
      .values(Type::f32, {tuples, 4})
      .indices({tuples}, side)
      .indices({tuples}, side)
      .set("axes", "0,1")
      .output(Type::f32)
      .in_place();
}

PLUCK_WORKLOADS(scatter) {
  add_scatter_elements();
  add_scatter_slices();
  add_scatter_by_coordinates();
}

}  // namespace
}  // namespace pluck::bench
