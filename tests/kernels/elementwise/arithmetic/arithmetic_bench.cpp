// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void maximum(Arguments& a) { maximum_out(a.ctx, a.in[0], a.in[1], a.out[0]); }
void sum(Arguments& a) { add_out(a.ctx, a.in[0], a.in[1], a.out[0]); }
void product(Arguments& a) { mul_out(a.ctx, a.in[0], a.in[1], a.out[0]); }

PLUCK_WORKLOADS(arithmetic) {
  const Ints map = {1, 16, 16, 32};
  add("op_maximum_i8", "maximum", maximum)
      .activations(Type::i8, map)
      .activations(Type::i8, map)
      .output(Type::i8);

  auto& sums = add("op_add_f32", "add", sum)
                   .activations(Type::f32, map)
                   .activations(Type::f32, map)
                   .output(Type::f32);
  sums.neighbour("scalar").shape(1, {});
  sums.neighbour("per_row").shape(1, {1, 16, 16, 1});
  sums.neighbour("f16").data_type(Type::f16).type(1, Type::f16);

  add("op_mul_f32_channel", "mul", product)
      .activations(Type::f32, map)
      .activations(Type::f32, {1, 1, 1, 32})
      .output(Type::f32);
}

}  // namespace
}  // namespace pluck::bench
