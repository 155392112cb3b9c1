#include <pluck/elementary.h>

#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/unary.h"

// clang-format off
PLUCK_EACH_ISA(
struct Floor : MapOp<> {
  template <class V>
  V operator()(V x) const { return vfloor(x); }
};
constexpr MapLoop kFloorLoop = float_loop<Floor, float>;

struct Ceil : MapOp<> {
  template <class V>
  V operator()(V x) const { return vceil(x); }
};
constexpr MapLoop kCeilLoop = float_loop<Ceil, float>;

struct Round : MapOp<> {
  template <class V>
  V operator()(V x) const { return vnearest(x); }
};
constexpr MapLoop kRoundLoop = float_loop<Round, float>;
);
// clang-format on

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
