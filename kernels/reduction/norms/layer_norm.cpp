// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/norms/norm_loops.h"

#define PLUCK_ISA_SOURCE "kernels/reduction/norms/layer_norm.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {

using namespace detail;

Error layer_norm_out(KernelContext& ctx, const TensorView& data, const OptionalInput& weight,
                     const OptionalInput& bias, Output out, const LayerNormOptions& options) {
  return normalize_out(ctx, "layer_norm", {data, -1, options.epsilon, weight.get(), bias.get()},
                       *out, PLUCK_FOR_ISA(ctx.isa(), layer_norm_block));
}

Shape layer_norm_shape(const TensorView& data, const OptionalInput& weight,
                       const OptionalInput& bias, const LayerNormOptions& options) {
  return normalize_shape({data, -1, options.epsilon, weight.get(), bias.get()});
}

ScratchSize layer_norm_scratch(const TensorView& data, const OptionalInput& weight,
                               const OptionalInput& bias, const LayerNormOptions& options) {
  return no_scratch(layer_norm_shape(data, weight, bias, options));
}

}  // namespace pluck
