// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

void softmax(Arguments& a) { softmax_out(a.ctx, a.in[0], {}, a.out[0]); }

PLUCK_WORKLOADS(softmax) {
  auto& line = add("softmax_f32", "softmax", softmax)
                   .values(Type::f32, sized({1, 1000}, {1, 128256}))
                   .output(Type::f32);
  line.neighbour("rows").shape(0, sized({32, 32}, {2004, 64}));
}

}  // namespace
}  // namespace pluck::bench
