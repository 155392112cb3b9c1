// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/loops/clamp_integers.h"
#include "kernels/elementwise/quantized/binary_scaling.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/clamp_fused.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

void clamp_fused(const KernelContext& ctx, int32_t low, int32_t high, const Tensor& out) {
  const ClampBounds bounds = {static_cast<uint64_t>(low), static_cast<uint64_t>(high)};
  map(ctx, out, out, PLUCK_FOR_ISA(ctx.isa(), fused_clamp_loop)(out.dtype()), &bounds);
}

}  // namespace pluck::detail
