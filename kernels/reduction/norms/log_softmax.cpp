// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/activations/loops/exp_log.h"
#include "kernels/reduction/norms/norm_loops.h"

#define PLUCK_ISA_SOURCE "kernels/reduction/norms/log_softmax.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {

using namespace detail;

Error log_softmax_out(KernelContext& ctx, const TensorView& data, Output out,
                      const LogSoftmaxOptions& options) {
  return normalize_out(ctx, "log_softmax", {data, options.axis}, *out,
                       PLUCK_FOR_ISA(ctx.isa(), log_softmax_block));
}

Shape log_softmax_shape(const TensorView& data, const LogSoftmaxOptions& options) {
  return normalize_shape({data, options.axis});
}

ScratchSize log_softmax_scratch(const TensorView& data, const LogSoftmaxOptions& options) {
  return no_scratch(log_softmax_shape(data, options));
}

}  // namespace pluck
