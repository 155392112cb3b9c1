// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void where(Arguments& a) { where_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]); }

PLUCK_WORKLOADS(where) {
  const Ints shape = sized({32, 64}, {512, 512});
  auto& choice = add("where_f32", "where", where)
                     .mask(Type::boolean, shape, 50)
                     .values(Type::f32, shape)
                     .values(Type::f32, shape)
                     .output(Type::f32);
  choice.neighbour("scalar").shape(1, {});
  choice.neighbour("i8").type(1, Type::i8).type(2, Type::i8).output_type(0, Type::i8);
  choice.neighbour("f16").type(1, Type::f16).type(2, Type::f16).output_type(0, Type::f16);
  choice.neighbour("row_mask").shape(0, {shape[0], 1});
  choice.neighbour("column_mask").shape(0, {shape[1]});
  choice.neighbour("sliced").layout(2, Layout::sliced);
}

}  // namespace
}  // namespace pluck::bench
