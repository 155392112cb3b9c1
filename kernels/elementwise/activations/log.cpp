// SPDX-License-Identifier: Apache-2.0
#include <pluck/elementary.h>

#include "kernels/elementwise/activations/loops/exp_log.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/log.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error log_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "log", kFloatData, data, *out, PLUCK_FOR_ISA(ctx.isa(), kLogLoop));
}

Shape log_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize log_scratch(const TensorView& data) { return no_scratch(log_shape(data)); }

}  // namespace pluck
