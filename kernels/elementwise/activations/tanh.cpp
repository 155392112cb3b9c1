#include <pluck/activations.h>

#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

// clang-format off
PLUCK_EACH_ISA(
struct Tanh {
  template <class V>
  V operator()(V x) const { return tanh_lanes(x); }
};
constexpr MapLoop kTanhLoop = costly_loop<Tanh>;
);
// clang-format on

namespace pluck {
using namespace detail;

Error tanh_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "tanh", kFloatData, data, *out,
                           PLUCK_FOR_ISA(ctx.isa(), kTanhLoop));
}

Shape tanh_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize tanh_scratch(const TensorView& data) { return no_scratch(tanh_shape(data)); }

}  // namespace pluck
