// SPDX-License-Identifier: Apache-2.0
#include <pluck/activations.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/elementwise/activations/loops/activation_lanes.h"
#include "kernels/elementwise/activations/loops/float_loop.h"
#include "kernels/elementwise/binary.h"
#include "kernels/elementwise/unary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/prelu.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& data, float alpha) {
  return call.input(data, kFloatData, "data") && check_not_nan(call, alpha, "alpha");
}

}  // namespace
}  // namespace detail

using namespace detail;

Error leaky_relu_out(KernelContext& ctx, const TensorView& data, Output out,
                     const LeakyReluOptions& options) {
  Call call(ctx, "leaky_relu");
  const float alpha = options.alpha;
  if (plan(call, data, alpha) &&
      call.output(*out, data.shape(), exactly(data.dtype()), "out", kFirstInput)) {
    set_shape(*out, data.shape());
    const MapLoop loop = PLUCK_FOR_ISA(ctx.isa(), kLeakyReluLoop);
    map_widened(ctx, *out, data, loop, &alpha);
  }
  return call.finish();
}

Shape leaky_relu_shape(const TensorView& data, const LeakyReluOptions& options) {
  Query query;
  plan(query.call(), data, options.alpha);
  return query.answer(data.shape());
}

ScratchSize leaky_relu_scratch(const TensorView& data, const LeakyReluOptions& options) {
  return no_scratch(leaky_relu_shape(data, options));
}

Error prelu_out(KernelContext& ctx, const TensorView& data, const TensorView& slope, Output out) {
  return binary_widened_out(ctx, "prelu", kFloatData, data, slope, *out,
                            PLUCK_FOR_ISA(ctx.isa(), kPreluLoop), nullptr, {"data", "slope"});
}

Shape prelu_shape(const TensorView& data, const TensorView& slope) {
  return binary_shape(kFloatData, data, slope);
}

ScratchSize prelu_scratch(const TensorView& data, const TensorView& slope) {
  return no_scratch(prelu_shape(data, slope));
}

}  // namespace pluck
