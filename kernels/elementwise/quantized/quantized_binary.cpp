#include "kernels/elementwise/quantized/quantized_binary.h"

#include <utility>

#include "kernels/elementwise/quantized/tflm_quantization.h"

namespace pluck::detail {
namespace {

bool check_bounds(Call& call, Dtype dtype, const FusedClampOptions* clamp, BinaryScaling& scaling) {
  const int32_t most = dtype == Dtype::i8 ? INT8_MAX : INT16_MAX;
  scaling.low = -most - 1;
  scaling.high = most;
  if (clamp == nullptr || !(clamp->low || clamp->high)) return true;
  scaling.low = clamp->low.value_or(scaling.low);
  scaling.high = clamp->high.value_or(scaling.high);
  // A bound has the range of a zero point.
  return check_zero_point(call, scaling.low, dtype, "low") &&
         check_zero_point(call, scaling.high, dtype, "high") &&
         (scaling.low <= scaling.high ||
          call.fail(Error::invalid_argument, "low", scaling.low, scaling.high));
}

bool plan_scaling(Call& call, const QuantizedBinaryNames& names, Dtype dtype,
                  const BinaryQuantization& given, DeriveScaling derive, BinaryScaling& scaling) {
  scaling.a_zero_point = given.a.zero_point;
  scaling.b_zero_point = given.b.zero_point;
  scaling.out_zero_point = given.out.zero_point;
  scaling.swaps_inputs = 0;
  return check_tflm_quantization(call, given.a, dtype, names.a.scale, names.a.zero_point) &&
         check_tflm_quantization(call, given.b, dtype, names.b.scale, names.b.zero_point) &&
         check_tflm_quantization(call, given.out, dtype, "out_scale", "out_zero_point") &&
         check_bounds(call, dtype, given.clamp, scaling) && derive(call, dtype, given, scaling);
}

PLUCK_FAST_INLINE void place_and_run(Call& call, const TensorView& a, const TensorView& b,
                                     const Shape& shape, const BinaryScaling& scaling, Tensor& out,
                                     RunScaled run) {
  if (!call.output(out, shape, exactly(a.dtype()), "out", kEitherInput)) return;
  set_shape(out, shape);
  const bool swaps = scaling.swaps_inputs != 0;
  run(call.context(), swaps ? b : a, swaps ? a : b, scaling, out);
}

// Stands for any of the kernels' prepared structs.
struct AnyPrepared {
  const BinaryWords& words;
};

}  // namespace

float align_inputs(const BinaryQuantization& given,
                   Multiplier (*ratio)(float dividend, float divisor, int exponent),
                   BinaryScaling& scaling) {
  float greater_scale = given.a.scale;
  float lesser_scale = given.b.scale;
  if (bits_of(greater_scale) < bits_of(lesser_scale)) {
    std::swap(greater_scale, lesser_scale);
    std::swap(scaling.a_zero_point, scaling.b_zero_point);
    scaling.swaps_inputs = 1;
  }
  scaling.multipliers[0] = ratio(lesser_scale, greater_scale, -1);
  return greater_scale;
}

Error quantized_binary_out(KernelContext& ctx, const QuantizedBinary& kernel, const TensorView& a,
                           const TensorView& b, const BinaryQuantization& given, Tensor& out,
                           DeriveScaling derive, RunScaled run) {
  Call call(ctx, kernel.name);
  Shape shape = Access::uncleared_shape();
  BinaryScaling scaling;
  if (plan_binary(call, kernel.role, a, b, shape, kernel.names->inputs) &&
      plan_scaling(call, *kernel.names, a.dtype(), given, derive, scaling)) {
    place_and_run(call, a, b, shape, scaling, out, run);
  }
  return call.finish();
}

Shape quantized_binary_shape(const QuantizedBinary& kernel, const TensorView& a,
                             const TensorView& b, const BinaryQuantization& given,
                             DeriveScaling derive) {
  Query query;
  Shape shape;
  BinaryScaling scaling;
  if (plan_binary(query.call(), kernel.role, a, b, shape)) {
    plan_scaling(query.call(), *kernel.names, a.dtype(), given, derive, scaling);
  }
  return query.answer(shape);
}

Error quantized_binary_prepare(KernelContext& ctx, const QuantizedBinary& kernel, Dtype dtype,
                               const BinaryQuantization& given, BinaryWords& words,
                               DeriveScaling derive) {
  Call call(ctx, kernel.name);
  BinaryScaling scaling{};
  if (check_dtype(call, dtype, kernel.role, "dtype") &&
      plan_scaling(call, *kernel.names, dtype, given, derive, scaling)) {
    PreparedAdd prepared;
    store_prepared(prepared, kernel.kind, dtype, scaling);
    __builtin_memcpy(words, prepared.words, sizeof words);
  }
  return call.finish();
}

Error quantized_binary_run(KernelContext& ctx, const QuantizedBinary& kernel, const TensorView& a,
                           const TensorView& b, const BinaryWords& words, Tensor& out,
                           RunScaled run) {
  Call call(ctx, kernel.name);
  Shape shape = Access::uncleared_shape();
  const AnyPrepared prepared{words};
  if (plan_binary(call, kernel.role, a, b, shape, kernel.names->inputs) &&
      check_prepared(call, prepared, kernel.kind, a.dtype())) {
    place_and_run(call, a, b, shape, contents_of<BinaryScaling>(prepared), out, run);
  }
  return call.finish();
}

}  // namespace pluck::detail
