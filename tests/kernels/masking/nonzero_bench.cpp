// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void nonzero(Arguments& a) { nonzero_out(a.ctx, a.in[0], a.out[0]); }
void nonzero_columns(Arguments& a) {
  nonzero_out(a.ctx, a.in[0], a.out[0], none, NonzeroOptions().set_layout(NonzeroLayout::columns));
}

template <class T>
void plain(Arguments& a) {
  const std::ptrdiff_t rows = a.in[0].size(0), columns = a.in[0].size(1);
  const T* element = static_cast<const T*>(a.in[0].data());
  Index* out = a.out[0].data_as<Index>();
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      if (*element++ != 0) *out++ = row, *out++ = column;
    }
  }
}

Workload& add_nonzero(const char* name, Type type, const Ints& shape, Int percent) {
  auto& base = add(name, "nonzero", nonzero).mask(type, shape, percent).output(kIndex).no_output();
  const Int rows = shape[0], columns = shape[1];
  base.neighbour("exact_room").exact_room();
  base.neighbour("unaligned").layout(0, Layout::unaligned);
  base.neighbour("sliced").layout(0, Layout::sliced);
  base.neighbour("odd").shape(0, {rows + 1, columns - 3});
  base.neighbour("flat").shape(0, {rows * columns});
  base.neighbour("short_rows").shape(0, {rows, columns / 4, 4});
  base.neighbour("i16_indices").output_type(0, Type::i16);
  base.neighbour(kFirmware ? "i64_indices" : "i32_indices").output_type(0, kOtherIndex);
  base.neighbour("columns").calling(nonzero_columns).set("layout", "columns");
  return base;
}

PLUCK_WORKLOADS(nonzero) {
  auto& sparse = add_nonzero("nonzero_sparse", Type::boolean, sized({96, 96}, {1024, 1024}), 2);
  sparse.plain(plain<std::uint8_t>);
  sparse.neighbour("f32").type(0, Type::f32);
  sparse.neighbour("i16").type(0, Type::i16);
  sparse.neighbour("10_percent").parameter(0, 10);

  auto& dense = add_nonzero("nonzero_dense", Type::f32, sized({32, 64}, {512, 512}), 50);
  dense.plain(plain<float>);
  dense.neighbour("u8").type(0, Type::u8);
  dense.neighbour("f16").type(0, Type::f16);
  dense.neighbour("full").parameter(0, 100);
}

}  // namespace
}  // namespace pluck::bench
