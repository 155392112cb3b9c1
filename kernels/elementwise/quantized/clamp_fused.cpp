#include "kernels/elementwise/loops/clamp_integers.h"
#include "kernels/elementwise/quantized/binary_scaling.h"

// clang-format off
PLUCK_EACH_ISA(
MapLoop fused_clamp_loop(Dtype dtype) {
  if (is_built_among<PLUCK_BUILD_I8>(dtype)) return map_loop<ClampIntegers, int8_t, int8_t>;
  return is_built(Dtype::i16) ? map_loop<ClampIntegers, int16_t, int16_t> : nullptr;
}
);
// clang-format on

namespace pluck::detail {

void clamp_fused(const KernelContext& ctx, int32_t low, int32_t high, const Tensor& out) {
  const ClampBounds bounds = {static_cast<uint64_t>(low), static_cast<uint64_t>(high)};
  map(ctx, out, out, PLUCK_FOR_ISA(ctx.isa(), fused_clamp_loop)(out.dtype()), &bounds);
}

}  // namespace pluck::detail
