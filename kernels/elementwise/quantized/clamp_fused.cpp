#include "kernels/common/map_loop.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

// clang-format off
PLUCK_EACH_ISA(
struct Bounds { int32_t low; int32_t high; };
struct ClampFused : MapOp<Bounds> {
  template <class V>
  V operator()(V x) const {
    using T = typename V::Lane;
    return vmin(vmax(x, splat_like(x, static_cast<T>(given.low))), splat_like(x, static_cast<T>(given.high)));
  }
};
);
// clang-format on

namespace pluck::detail {

// Most activations change nothing that saturation would not, so the others get a pass of their own.
void clamp_fused(const KernelContext& ctx, const BinaryScaling& scaling, const Tensor& out) {
  const bool is_i8 = out.dtype() == Dtype::i8;
  const int32_t most = is_i8 ? INT8_MAX : INT16_MAX;
  if (PLUCK_LIKELY(scaling.high == most && scaling.low == ~most)) return;
  const baseline::Bounds bounds = {scaling.low, scaling.high};
  map(ctx, out, out,
      is_i8 ? baseline::map_loop<baseline::ClampFused, int8_t, int8_t>
            : baseline::map_loop<baseline::ClampFused, int16_t, int16_t>,
      &bounds);
}

}  // namespace pluck::detail
