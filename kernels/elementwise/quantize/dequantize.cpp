// SPDX-License-Identifier: Apache-2.0
#include <pluck/quantize.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/elementwise/quantize/per_axis.h"
#include "runtime/half_bits.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantize/dequantize.isa.h"
#include "platform/vector/each_isa.h"

#if defined(PLUCK_USES_DSP) && defined(__thumb2__) && defined(__ARM_FP) && !PLUCK_SUPERSCALAR && \
    !PLUCK_PREFER_SIZE
#include "kernels/elementwise/quantize/dequantize_dsp.h"
#define PLUCK_HAS_DENSE_DEQUANTIZE
#endif

namespace pluck {
namespace detail {
namespace {

constexpr Role kIntegers = make_role(kShortIntegers | PLUCK_BUILD_I32, kBuiltData);

bool plan(Call& call, const TensorView& data, Quantization quantization) {
  return call.input(data, kIntegers, "data") && check_scale(call, quantization.scale, "scale") &&
         check_zero_point(call, quantization.zero_point, data.dtype(), "zero_point");
}

bool plan(Call& call, const TensorView& data, const AxisQuantization& along, int& axis) {
  return call.input(data, kIntegers, "data") && plan_per_axis(call, data, along, axis);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error dequantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                     Output out) {
  Call call(ctx, "dequantize");
  if (plan(call, data, quantization) && call.output(*out, data.shape(), kFloatData, "out")) {
    set_shape(*out, data.shape());
    const Scaling scaling{quantization, out->dtype(), {}, {}};
#if defined(PLUCK_HAS_DENSE_DEQUANTIZE)
    if (baseline::dequantize_dense(ctx, data, scaling, *out)) return call.finish();
#endif
    map(ctx, *out, data, PLUCK_FOR_ISA(ctx.isa(), row_loop)(data.dtype(), out->dtype()), &scaling);
  }
  return call.finish();
}

Shape dequantize_shape(const TensorView& data, Quantization quantization) {
  Query query;
  plan(query.call(), data, quantization);
  return query.answer(data.shape());
}

ScratchSize dequantize_scratch(const TensorView& data, Quantization quantization) {
  return no_scratch(dequantize_shape(data, quantization));
}

Error dequantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                              const AxisQuantization& quantization, Output out) {
  Call call(ctx, "dequantize_per_axis");
  PerAxis job{};
  if (plan(call, data, quantization, job.axis) &&
      call.output(*out, data.shape(), kFloatData, "out") &&
      check_entries(call, quantization, data.dtype(), job)) {
    set_shape(*out, data.shape());
    job.scaling.floats = out->dtype();
    job.by_rows = PLUCK_FOR_ISA(ctx.isa(), row_loop)(data.dtype(), out->dtype());
    job.by_elements = PLUCK_FOR_ISA(ctx.isa(), element_loop)(data.dtype(), out->dtype());
    convert_per_axis(ctx, data, quantization, job, *out);
  }
  return call.finish();
}

Shape dequantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization) {
  Query query;
  int axis = 0;
  plan(query.call(), data, quantization, axis);
  return query.answer(data.shape());
}

ScratchSize dequantize_per_axis_scratch(const TensorView& data,
                                        const AxisQuantization& quantization) {
  return no_scratch(dequantize_per_axis_shape(data, quantization));
}

}  // namespace pluck
