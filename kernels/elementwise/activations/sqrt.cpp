// SPDX-License-Identifier: Apache-2.0
#include <pluck/elementary.h>

#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/sqrt.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
using namespace detail;

Error sqrt_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "sqrt", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kSqrtLoop));
}

Shape sqrt_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize sqrt_scratch(const TensorView& data) { return no_scratch(sqrt_shape(data)); }

Error rsqrt_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "rsqrt", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kRsqrtLoop));
}

Shape rsqrt_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize rsqrt_scratch(const TensorView& data) { return no_scratch(rsqrt_shape(data)); }

}  // namespace pluck
