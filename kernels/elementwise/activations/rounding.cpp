// SPDX-License-Identifier: Apache-2.0
#include <pluck/elementary.h>

#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/rounding.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error floor_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "floor", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kFloorLoop));
}

Shape floor_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize floor_scratch(const TensorView& data) { return no_scratch(floor_shape(data)); }

Error ceil_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "ceil", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kCeilLoop));
}

Shape ceil_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize ceil_scratch(const TensorView& data) { return no_scratch(ceil_shape(data)); }

Error round_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "round", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kRoundLoop));
}

Shape round_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize round_scratch(const TensorView& data) { return no_scratch(round_shape(data)); }

}  // namespace pluck
