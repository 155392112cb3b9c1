// SPDX-License-Identifier: Apache-2.0
#include <pluck/quantize.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/elementwise/quantize/per_axis.h"
#include "runtime/half_bits.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantize/quantize.isa.h"
#include "platform/vector/each_isa.h"

#if defined(PLUCK_USES_HELIUM) && (__ARM_FEATURE_MVE & 2) && !PLUCK_PREFER_SIZE
#include "kernels/elementwise/quantize/quantize_helium.h"
#define PLUCK_HAS_DENSE_QUANTIZE
#endif

namespace pluck {
namespace detail {
namespace {

constexpr Role kQuantized = make_role(kShortIntegers, kBuiltData);

bool plan(Call& call, const TensorView& data, Quantization quantization) {
  return call.input(data, kFloatData, "data") && check_scale(call, quantization.scale, "scale");
}

bool plan(Call& call, const TensorView& data, const AxisQuantization& along, int& axis) {
  return call.input(data, kFloatData, "data") && plan_per_axis(call, data, along, axis);
}

bool check_rounding(Call& call, Rounding rounding) {
  return rounding <= Rounding::half_away ||
         call.fail(Error::invalid_argument, "rounding", static_cast<std::ptrdiff_t>(rounding));
}

}  // namespace
}  // namespace detail

using namespace detail;

Error quantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                   Output out, const QuantizeOptions& options) {
  Call call(ctx, "quantize");
  if (plan(call, data, quantization) && check_rounding(call, options.rounding) &&
      call.output(*out, data.shape(), kQuantized, "out") &&
      check_zero_point(call, quantization.zero_point, out->dtype(), "zero_point")) {
    set_shape(*out, data.shape());
    const Scaling scaling{quantization, data.dtype(), {}, options.rounding};
#if defined(PLUCK_HAS_DENSE_QUANTIZE)
    if (baseline::quantize_dense(ctx, data, scaling, *out)) return call.finish();
#endif
    map(ctx, *out, data, PLUCK_FOR_ISA(ctx.isa(), row_loop)(data.dtype(), out->dtype()), &scaling);
  }
  return call.finish();
}

Error quantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                   Output out) {
  return quantize_out(ctx, data, quantization, out, {});
}

Shape quantize_shape(const TensorView& data, Quantization quantization,
                     const QuantizeOptions& options) {
  Query query;
  if (plan(query.call(), data, quantization)) check_rounding(query.call(), options.rounding);
  return query.answer(data.shape());
}

Shape quantize_shape(const TensorView& data, Quantization quantization) {
  return quantize_shape(data, quantization, {});
}

ScratchSize quantize_scratch(const TensorView& data, Quantization quantization,
                             const QuantizeOptions& options) {
  return no_scratch(quantize_shape(data, quantization, options));
}

ScratchSize quantize_scratch(const TensorView& data, Quantization quantization) {
  return quantize_scratch(data, quantization, {});
}

Error quantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                            const AxisQuantization& quantization, Output out,
                            const QuantizeOptions& options) {
  Call call(ctx, "quantize_per_axis");
  PerAxis job{{{}, data.dtype(), {}, options.rounding}, nullptr, nullptr, 0, nullptr};
  if (plan(call, data, quantization, job.axis) && check_rounding(call, options.rounding) &&
      call.output(*out, data.shape(), kQuantized, "out") &&
      check_entries(call, quantization, out->dtype(), job)) {
    set_shape(*out, data.shape());
    job.by_rows = PLUCK_FOR_ISA(ctx.isa(), row_loop)(data.dtype(), out->dtype());
    job.by_elements = PLUCK_FOR_ISA(ctx.isa(), element_loop)(data.dtype(), out->dtype());
    convert_per_axis(ctx, data, quantization, job, *out);
  }
  return call.finish();
}

Error quantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                            const AxisQuantization& quantization, Output out) {
  return quantize_per_axis_out(ctx, data, quantization, out, {});
}

Shape quantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization,
                              const QuantizeOptions& options) {
  Query query;
  int axis = 0;
  if (plan(query.call(), data, quantization, axis)) check_rounding(query.call(), options.rounding);
  return query.answer(data.shape());
}

Shape quantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization) {
  return quantize_per_axis_shape(data, quantization, {});
}

ScratchSize quantize_per_axis_scratch(const TensorView& data, const AxisQuantization& quantization,
                                      const QuantizeOptions& options) {
  return no_scratch(quantize_per_axis_shape(data, quantization, options));
}

ScratchSize quantize_per_axis_scratch(const TensorView& data,
                                      const AxisQuantization& quantization) {
  return quantize_per_axis_scratch(data, quantization, {});
}

}  // namespace pluck
