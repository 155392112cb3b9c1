// SPDX-License-Identifier: Apache-2.0
#include <pluck/activations.h>

#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/gelu.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error gelu_out(KernelContext& ctx, const TensorView& data, Output out, const GeluOptions& options) {
  return unary_widened_out(ctx, "gelu", kFloatData, data, *out,
                           options.approximate ? PLUCK_FOR_ISA(ctx.isa(), kTanhGeluLoop)
                                               : PLUCK_FOR_ISA(ctx.isa(), kGeluLoop));
}

Shape gelu_shape(const TensorView& data, const GeluOptions& /*options*/) {
  return unary_shape(kFloatData, data);
}

ScratchSize gelu_scratch(const TensorView& data, const GeluOptions& options) {
  return no_scratch(gelu_shape(data, options));
}

}  // namespace pluck
