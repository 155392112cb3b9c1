// SPDX-License-Identifier: Apache-2.0
#include "tests/bench/harness/workload.h"

namespace pluck::bench {
namespace {

constexpr Quantization kLogits = {0.05F, -3};
PreparedSoftmax prepared;

void run(Arguments& a) { softmax_quantized_run(a.ctx, a.in[0], prepared, a.out[0]); }
void run_unprepared(Arguments& a) { softmax_quantized_out(a.ctx, a.in[0], kLogits, a.out[0]); }
std::size_t best_scratch(Arguments& a) { return softmax_quantized_scratch(a.in[0], kLogits).best; }

PLUCK_WORKLOADS(softmax_quantized) {
  KernelContext ctx;
  softmax_quantized_prepare(ctx, Dtype::i8, kLogits, prepared);
  auto& rows = add("op_softmax_i8", "softmax_quantized", run)
                   .activations(Type::i8, {64, 64})
                   .set("data_scale", "0.05")
                   .set("data_zero_point", -3)
                   .output(Type::i8);
  rows.neighbour("unprepared").calling(run_unprepared).scratch(best_scratch);
}

}  // namespace
}  // namespace pluck::bench
