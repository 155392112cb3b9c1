// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void softmax(Arguments& a) { softmax_out(a.ctx, a.in[0], {}, a.out[0]); }
void layer_norm(Arguments& a) { layer_norm_out(a.ctx, a.in[0], a.in[1], a.in[2], a.out[0]); }
void rms_norm(Arguments& a) { rms_norm_out(a.ctx, a.in[0], a.in[1], a.out[0]); }
void l2_normalize(Arguments& a) { l2_normalize_out(a.ctx, a.in[0], a.out[0]); }
void log_softmax(Arguments& a) { log_softmax_out(a.ctx, a.in[0], a.out[0]); }

PLUCK_WORKLOADS(norms) {
  add("op_softmax_f32", "softmax", softmax).activations(Type::f32, {64, 64}).output(Type::f32);

  const Ints shape = sized({16, 128}, {128, 768});
  const auto add_norm = [&](const char* kernel, Function function, int factors) {
    auto& row = add(kernel + std::string("_f32"), kernel, function).activations(Type::f32, shape);
    for (int i = 0; i < factors; ++i) row.values(Type::f32, {shape[1]});
    row.output(Type::f32);
  };
  add_norm("layer_norm", layer_norm, 2);
  add_norm("rms_norm", rms_norm, 1);
  add_norm("l2_normalize", l2_normalize, 0);
  add_norm("log_softmax", log_softmax, 0);
}

}  // namespace
}  // namespace pluck::bench
