// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/norms/norm_loops.h"

#define PLUCK_ISA_SOURCE "kernels/reduction/norms/l2_normalize.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {

using namespace detail;

Error l2_normalize_out(KernelContext& ctx, const TensorView& data, Output out,
                       const L2NormalizeOptions& options) {
  return normalize_out(ctx, "l2_normalize", {data, options.axis, options.epsilon}, *out,
                       PLUCK_FOR_ISA(ctx.isa(), l2_normalize_block));
}

Shape l2_normalize_shape(const TensorView& data, const L2NormalizeOptions& options) {
  return normalize_shape({data, options.axis, options.epsilon});
}

ScratchSize l2_normalize_scratch(const TensorView& data, const L2NormalizeOptions& options) {
  return no_scratch(l2_normalize_shape(data, options));
}

}  // namespace pluck
