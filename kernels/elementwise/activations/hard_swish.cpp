#include <pluck/activations.h>

#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

// clang-format off
PLUCK_EACH_ISA(
struct HardSwish : MapOp<> {
  template <class V>
  V operator()(V x) const { return hard_swish_lanes(x); }
};
constexpr MapLoop kHardSwishLoop = float_loop<HardSwish, float>;
);
// clang-format on

namespace pluck {
using namespace detail;

Error hard_swish_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "hard_swish", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kHardSwishLoop));
}

Shape hard_swish_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize hard_swish_scratch(const TensorView& data) {
  return no_scratch(hard_swish_shape(data));
}

}  // namespace pluck
