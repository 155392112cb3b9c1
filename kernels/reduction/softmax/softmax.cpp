// SPDX-License-Identifier: Apache-2.0
#include <pluck/softmax.h>

#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/tuning.h"
#include "kernels/reduction/softmax/softmax_weights.h"
#include "runtime/parallel.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& data, Quantization quantization,
                            SoftmaxOptions& options) {
  return call.input(data, make_role(kShortIntegers | kSingleDtypes, kBuiltData), "data") &&
         check_quantization(call, quantization, data.dtype()) &&
         call.axis(options.axis, data.rank()) &&
         check_scale(call, options.temperature, "temperature");
}

void run(const KernelContext& ctx, const TensorView& data, int axis, float factor,
         const Tensor& out) {
  Reduction{data, axis, &out}.run(
      ctx, cost_of(axis_size(data, axis), tuning::kSoftmaxTermCost),
      [isa = ctx.isa(), dtype = data.dtype(), factor](const LineBlock& block) {
        softmax_block(isa, dtype, factor, block);
      });
}

}  // namespace
}  // namespace detail

using namespace detail;

Error softmax_out(KernelContext& ctx, const TensorView& data, Quantization quantization, Output out,
                  const SoftmaxOptions& options) {
  Call call(ctx, "softmax");
  SoftmaxOptions checked = options;
  if (plan(call, data, quantization, checked) &&
      call.output(*out, data.shape(), exactly(Dtype::f32), "out", kFirstInput)) {
    set_shape(*out, data.shape());
    const float factor = logit_factor(quantization.scale, checked.temperature);
    if (data.count() != 0) run(ctx, data, checked.axis, factor, *out);
  }
  return call.finish();
}

Shape softmax_shape(const TensorView& data, Quantization quantization,
                    const SoftmaxOptions& options) {
  Query query;
  SoftmaxOptions checked = options;
  plan(query.call(), data, quantization, checked);
  return query.answer(data.shape());
}

ScratchSize softmax_scratch(const TensorView& data, Quantization quantization,
                            const SoftmaxOptions& options) {
  return no_scratch(softmax_shape(data, quantization, options));
}

}  // namespace pluck
