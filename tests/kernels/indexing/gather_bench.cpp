// SPDX-License-Identifier: Apache-2.0
#include <cstring>

#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void gather(Arguments& a) { gather_out(a.ctx, a.in[0], a.in[1], a.number[0], a.out[0]); }
void gather_elements(Arguments& a) {
  gather_elements_out(a.ctx, a.in[0], a.in[1], a.number[0], a.out[0]);
}

// The plain loops stop at a bad index, and check nothing else.
bool is_outside(Index index, std::ptrdiff_t size) {
  return static_cast<std::size_t>(index) >= static_cast<std::size_t>(size);
}

void plain_rows(Arguments& a) {
  const std::ptrdiff_t rows = a.in[0].size(0), count = a.in[1].count();
  const std::size_t bytes = static_cast<std::size_t>(a.in[0].size(1)) * dtype_size(a.in[0].dtype());
  const auto* data = static_cast<const char*>(a.in[0].data());
  const Index* indices = a.in[1].data_as<Index>();
  auto* out = static_cast<char*>(a.out[0].data());
  for (std::ptrdiff_t i = 0; i < count && !is_outside(indices[i], rows); ++i, out += bytes) {
    std::memcpy(out, data + static_cast<std::size_t>(indices[i]) * bytes, bytes);
  }
}

// Along axis 1, with a row of indices for each row of data, or one for all.
void plain_within_rows(Arguments& a) {
  const std::ptrdiff_t length = a.in[0].size(1), count = a.in[1].size(-1);
  const std::ptrdiff_t index_step = a.in[1].rank() == 2 ? count : 0;
  const float* row = a.in[0].data_as<float>();
  const Index* indices = a.in[1].data_as<Index>();
  float* out = a.out[0].data_as<float>();
  for (const float* end = row + a.in[0].count(); row != end; row += length, indices += index_step) {
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      if (is_outside(indices[i], length)) return;
      *out++ = row[indices[i]];
    }
  }
}

template <class T>
void plain_within_columns(Arguments& a) {
  const std::ptrdiff_t rows = a.in[0].size(0), columns = a.in[0].size(1);
  const T* data = a.in[0].data_as<T>();
  const Index* index = a.in[1].data_as<Index>();
  T* out = a.out[0].data_as<T>();
  for (const Index* end = index + a.in[1].count(); index != end;) {
    for (std::ptrdiff_t column = 0; column < columns; ++column, ++index) {
      if (is_outside(*index, rows)) return;
      *out++ = data[*index * columns + column];
    }
  }
}

Workload& add_read(const char* name, const char* kernel, Function function, Type type,
                   const Ints& data, const Ints& indices, int axis) {
  return add(name, kernel, function)
      .table(type, data)
      .indices(indices, data[test::to_size(axis)])
      .set("axis", axis)
      .output(type);
}

// What any indexed read should do about as fast.
void add_variants(const Workload& base) {
  base.neighbour("negative").negative(1);
  base.neighbour(kFirmware ? "i64_indices" : "i32_indices").type(1, kOtherIndex);
  base.neighbour("u16_indices").type(1, Type::u16);
  base.neighbour("unaligned").layout(0, Layout::unaligned).layout(1, Layout::unaligned);
  base.neighbour("sliced").layout(0, Layout::sliced).layout(1, Layout::sliced);
}

void add_gather() {
  auto& rows =
      kFirmware ? add_read("gather_rows_i8", "gather", gather, Type::i8, {1024, 64}, {32}, 0)
                : add_read("gather_rows_f32", "gather", gather, Type::f32, {32000, 256}, {512}, 0);
  add_variants(rows.plain(plain_rows));
  const Int table_rows = amount(1024, 32000);
  rows.neighbour("odd").shape(0, {table_rows, amount(61, 253)});
  rows.neighbour("short").shape(0, {table_rows, 3}).shape(1, {amount(512, 40000)});

  auto& columns = add_read("gather_cols_f32", "gather", gather, Type::f32,
                           sized({64, 128}, {512, 1024}), {amount(64, 512)}, 1);
  add_variants(columns.plain(plain_within_rows));
  columns.neighbour("i8").data_type(Type::i8);
  columns.neighbour("f16").data_type(Type::f16);
  columns.neighbour("odd").shape(1, {amount(37, 373)});
  columns.neighbour("few").shape(0, {amount(512, 32768), 8}).shape(1, {3}).parameter(1, 8);
  columns.neighbour("lookup_u8")
      .data_type(Type::u8)
      .shape(0, {1, 241})
      .type(1, Type::u8)
      .shape(1, {amount(4096, 262144)})
      .parameter(1, 241);
}

void add_gather_elements() {
  auto& rows = add_read("gather_elements_f32", "gather_elements", gather_elements, Type::f32,
                        sized({32, 128}, {512, 1024}), sized({32, 64}, {512, 512}), 1);
  add_variants(rows.plain(plain_within_rows));
  rows.neighbour("i8").data_type(Type::i8);
  rows.neighbour("f16").data_type(Type::f16);
  rows.neighbour("odd").shape(1, sized({31, 37}, {511, 373}));
  const Int cells = amount(1024, 65536);
  rows.neighbour("one_a_row").shape(0, {cells, 21}).shape(1, {cells, 1}).parameter(1, 21);

  const Ints square = sized({64, 64}, {512, 512});
  auto& columns =
      add_read(kFirmware ? "gather_elements_i8" : "gather_elements_axis0", "gather_elements",
               gather_elements, kFirmware ? Type::i8 : Type::f32, square, square, 0);
  add_variants(
      columns.plain(plain_within_columns<std::conditional_t<kFirmware, std::int8_t, float>>));
  columns.neighbour("i16").data_type(Type::i16);
  columns.neighbour("odd").shape(1, sized({61, 37}, {511, 373}));

  if (kFirmware) {
    add_variants(add_read("gather_elements_tiny", "gather_elements", gather_elements, Type::f32,
                          {4, 4}, {4, 1}, 1)
                     .plain(plain_within_rows));
  }
}

void gather_nd(Arguments& a) { gather_nd_out(a.ctx, a.in[0], a.in[1], a.out[0]); }
void index_two_axes(Arguments& a) {
  index_out(a.ctx, a.in[0], {a.in[1], a.in[2]}, {0, 1}, a.out[0]);
}

void plain_pairs(Arguments& a) {
  struct Cell {
    float channel[4];
  };
  const std::ptrdiff_t rows = a.in[0].size(0), columns = a.in[0].size(1);
  const auto* data = static_cast<const Cell*>(a.in[0].data());
  auto* out = static_cast<Cell*>(a.out[0].data());
  const Index* pair = a.in[1].data_as<Index>();
  for (const Index* end = pair + a.in[1].count(); pair != end; pair += 2) {
    if (is_outside(pair[0], rows) || is_outside(pair[1], columns)) return;
    *out++ = data[pair[0] * columns + pair[1]];
  }
}

void add_gather_nd() {
  const Int side = amount(32, 256);
  const Int tuples = amount(256, 65536);
  auto& pairs = add("gather_nd_f32", "gather_nd", gather_nd)
                    .table(Type::f32, {side, side, 4})
                    .indices({tuples, 2}, side)
                    .output(Type::f32)
                    .plain(plain_pairs);
  add_variants(pairs);
  pairs.neighbour("odd").shape(0, {side + 15, side + 3, 3});
  pairs.neighbour("i8").data_type(Type::i8);
  pairs.neighbour("triples").shape(0, {9, 11, 13, 4}).shape(1, {tuples, 3}).parameter(1, 9);

  add("index_f32", "index", index_two_axes)
      .table(Type::f32, {side, side, 4})
      .indices({tuples}, side)
      .indices({tuples}, side)
      .set("axes", "0,1")
      .output(Type::f32);
}

PLUCK_WORKLOADS(gather) {
  add_gather();
  add_gather_elements();
  add_gather_nd();
}

}  // namespace
}  // namespace pluck::bench
