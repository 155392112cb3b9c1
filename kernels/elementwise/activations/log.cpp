#include <pluck/elementary.h>

#include "kernels/elementwise/activations/loops/exp_log.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

// clang-format off
PLUCK_EACH_ISA(
struct Log {
  template <class V>
  V operator()(V x) const { return log_lanes(x); }
};
constexpr MapLoop kLogLoop = costly_loop<Log>;
);
// clang-format on

namespace pluck {
using namespace detail;

Error log_out(KernelContext& ctx, const TensorView& data, Output out) {
  return unary_widened_out(ctx, "log", kFloatData, data, *out, PLUCK_FOR_ISA(ctx.isa(), kLogLoop));
}

Shape log_shape(const TensorView& data) { return unary_shape(kFloatData, data); }

ScratchSize log_scratch(const TensorView& data) { return no_scratch(log_shape(data)); }

}  // namespace pluck
