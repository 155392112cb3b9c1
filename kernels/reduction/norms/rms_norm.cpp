// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/norms/norm_loops.h"

#define PLUCK_ISA_SOURCE "kernels/reduction/norms/rms_norm.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {

using namespace detail;

Error rms_norm_out(KernelContext& ctx, const TensorView& data, const OptionalInput& weight,
                   Output out, const RmsNormOptions& options) {
  return normalize_out(ctx, "rms_norm", {data, -1, options.epsilon, weight.get()}, *out,
                       PLUCK_FOR_ISA(ctx.isa(), rms_norm_block));
}

Shape rms_norm_shape(const TensorView& data, const OptionalInput& weight,
                     const RmsNormOptions& options) {
  return normalize_shape({data, -1, options.epsilon, weight.get()});
}

ScratchSize rms_norm_scratch(const TensorView& data, const OptionalInput& weight,
                             const RmsNormOptions& options) {
  return no_scratch(rms_norm_shape(data, weight, options));
}

}  // namespace pluck
