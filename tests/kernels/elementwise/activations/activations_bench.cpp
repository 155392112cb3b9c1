// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void lookup(Arguments& a) { lookup_out(a.ctx, a.in[0], a.in[1], a.out[0]); }
void sigmoid(Arguments& a) { sigmoid_out(a.ctx, a.in[0], a.out[0]); }
void tanh(Arguments& a) { tanh_out(a.ctx, a.in[0], a.out[0]); }

// The time does not depend on the table's entries, so they are random.
void add_lookup(const char* name, const Ints& shape) {
  add(name, "lookup", lookup).activations(Type::i8, shape).table(Type::i8, {256}).output(Type::i8);
}

PLUCK_WORKLOADS(activations) {
  const Ints map = {1, 16, 16, 32};
  for (const char* name :
       {"op_logistic_i8", "op_tanh_i8", "op_hard_swish_i8", "op_leaky_relu_i8"}) {
    add_lookup(name, map);
  }
  add_lookup("op_rsqrt_i8", {64, 64});
  add("op_logistic_f32", "sigmoid", sigmoid).activations(Type::f32, map).output(Type::f32);
  add("op_tanh_f32", "tanh", tanh).activations(Type::f32, map).output(Type::f32);
}

}  // namespace
}  // namespace pluck::bench
