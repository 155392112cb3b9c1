#include <pluck/activations.h>

#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

// clang-format off
PLUCK_EACH_ISA(
struct Gelu {
  template <class V>
  V operator()(V x) const { return gelu_lanes(x); }
};
constexpr MapLoop kGeluLoop = costly_loop<Gelu>;

struct TanhGelu {
  template <class V>
  V operator()(V x) const { return tanh_gelu_lanes(x); }
};
constexpr MapLoop kTanhGeluLoop = costly_loop<TanhGelu>;
);
// clang-format on

namespace pluck {
using namespace detail;

Error gelu_out(KernelContext& ctx, const TensorView& data, Output out, const GeluOptions& options) {
  return unary_widened_out(ctx, "gelu", kFloatData, data, *out,
                           options.approximate ? PLUCK_FOR_ISA(ctx.isa(), kTanhGeluLoop)
                                               : PLUCK_FOR_ISA(ctx.isa(), kGeluLoop));
}

Shape gelu_shape(const TensorView& data, const GeluOptions& /*options*/) {
  return unary_shape(kFloatData, data);
}

ScratchSize gelu_scratch(const TensorView& data, const GeluOptions& options) {
  return no_scratch(gelu_shape(data, options));
}

}  // namespace pluck
