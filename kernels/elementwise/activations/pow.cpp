// SPDX-License-Identifier: Apache-2.0
#include <pluck/elementary.h>

#include "kernels/common/half_arithmetic.h"
#include "kernels/elementwise/activations/loops/exp_log.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/loops/pow.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

// The value of a checked tensor of one element, and otherwise 0.
float lone_value(const TensorView& view) {
  if (kPreferSize || view.count() != 1) return 0;
  if (view.dtype() == Dtype::f32) return load<float>(bytes_of(view));
  return widen_half(load<uint16_t>(bytes_of(view)), view.dtype());
}

}  // namespace
}  // namespace detail

using namespace detail;

Error pow_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out) {
  Call call(ctx, "pow");
  Shape shape = Access::uncleared_shape();
  if (plan_binary(call, kFloatData, a, b, shape) &&
      call.output(*out, shape, exactly(a.dtype()), "out", kEitherInput)) {
    set_shape(*out, shape);
    const MapLoop loop = PLUCK_FOR_ISA(ctx.isa(), pow_loop)(lone_value(b));
    map_widened(ctx, *out, a, b, loop);
  }
  return call.finish();
}

Shape pow_shape(const TensorView& a, const TensorView& b) { return binary_shape(kFloatData, a, b); }

ScratchSize pow_scratch(const TensorView& a, const TensorView& b) {
  return no_scratch(pow_shape(a, b));
}

}  // namespace pluck
