// SPDX-License-Identifier: Apache-2.0
#include <pluck/elementary.h>

#include "kernels/elementwise/activations/loops/exp_log.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/exp.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error exp_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "exp", kFloatData, data, *out, PLUCK_FOR_ISA(ctx.isa(), kExpLoop));
}

Shape exp_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize exp_scratch(const TensorView& data) { return no_scratch(exp_shape(data)); }

}  // namespace pluck
