// SPDX-License-Identifier: Apache-2.0
#include <pluck/activations.h>

#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/sigmoid.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error sigmoid_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "sigmoid", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kSigmoidLoop));
}

Shape sigmoid_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize sigmoid_scratch(const TensorView& data) { return no_scratch(sigmoid_shape(data)); }

Error silu_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "silu", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kSiluLoop));
}

Shape silu_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize silu_scratch(const TensorView& data) { return no_scratch(silu_shape(data)); }

}  // namespace pluck
