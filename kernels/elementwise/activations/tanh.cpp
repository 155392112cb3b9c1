// SPDX-License-Identifier: Apache-2.0
#include <pluck/activations.h>

#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/tanh.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error tanh_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "tanh", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kTanhLoop));
}

Shape tanh_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize tanh_scratch(const TensorView& data) { return no_scratch(tanh_shape(data)); }

}  // namespace pluck
