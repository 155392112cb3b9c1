// SPDX-License-Identifier: Apache-2.0
#include "kernels/reduction/norms/normalize.h"

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/float_bits.h"
#include "kernels/common/to_float.h"
#include "kernels/common/tuning.h"
#include "runtime/call.h"

namespace pluck::detail {
namespace {

PLUCK_FAST_INLINE bool check_factors(Call& call, const TensorView* factors, const TensorView& data,
                                     int axis, Name name) {
  return factors == nullptr ||
         (call.input(*factors, exactly(data.dtype()), name) &&
          call.same_rank(factors->rank(), 1, name) &&
          call.same_size(factors->shape()[0], axis_size(data, axis), name, 0));
}

PLUCK_FAST_INLINE bool plan(Call& call, const NormArguments& given, int& axis) {
  const float epsilon = given.epsilon;
  return call.input(given.data, kFloatData, "data") && call.axis(axis, given.data.rank()) &&
         check_factors(call, given.weight, given.data, axis, "weight") &&
         check_factors(call, given.bias, given.data, axis, "bias") &&
         (static_cast<std::uint32_t>(bits_of(epsilon)) < kInfinityBits || is_zero(epsilon) ||
          call.fail_real(Cause::bad_real, "epsilon", epsilon));
}

const void* one_of(Dtype dtype) {
  static constexpr float kOne = 1;
  static constexpr std::uint16_t kHalfOnes[] = {0x3C00, 0x3F80};
  if (!is_built_among<kHalfDtypes>(dtype)) return &kOne;
  return &kHalfOnes[dtype == Dtype::f16 ? 0 : 1];
}

LineFactors factors_of(const TensorView* given, const void* neutral) {
  if (given == nullptr) return {static_cast<const Byte*>(neutral), 0};
  return {bytes_of(*given), step_of(*given, 0)};
}

NormForm form_for(const NormArguments& given, int axis, const Tensor& out) {
  const TensorView& data = given.data;
  const bool is_half = data.dtype() != Dtype::f32;
  if (!(is_half ? kHasHalfNormRows : tuning::kHasFastNorms)) return NormForm::single;
  const std::ptrdiff_t length = axis_size(data, axis);
  const bool fills_lanes = !is_half && data.count() / tuning::kFewestNormLanes >= length;
  const bool are_rows = Access::strides(data)[axis] == 1 && Access::strides(out)[axis] == 1 &&
                        (given.weight == nullptr || given.weight->is_dense()) &&
                        (given.bias == nullptr || given.bias->is_dense());
  if (are_rows && (length >= tuning::kShortestNormRow || !fills_lanes)) return NormForm::rows;
  return fills_lanes ? NormForm::lanes : NormForm::single;
}

void run(const KernelContext& ctx, const NormArguments& given, int axis, const Tensor& out,
         NormLoop loop) {
  static constexpr float kZero = 0;
  const TensorView& data = given.data;
  const std::ptrdiff_t length = axis_size(data, axis);
  const NormParameters parameters = {
      form_for(given, axis, out),
      data.dtype(),
      given.epsilon,
      is_scale(given.epsilon) ? 1 / given.epsilon : bit_cast<float>(kInfinityBits),
      1 / to_float(length),
      factors_of(given.weight, one_of(data.dtype())),
      factors_of(given.bias, &kZero)};
  Reduction{data, axis, &out}.run<!kPreferSize>(
      ctx, cost_of(length, tuning::kNormTermCost),
      [loop, &parameters](const LineBlock& block) { loop(block, parameters); });
}

}  // namespace

Error normalize_out(KernelContext& ctx, const char* kernel, const NormArguments& arguments,
                    Tensor& out, NormLoop loop) {
  Call call(ctx, kernel);
  const TensorView& data = arguments.data;
  int axis = arguments.axis;
  if (plan(call, arguments, axis) &&
      call.output(out, data.shape(), exactly(data.dtype()), "out", kFirstInput)) {
    set_shape(out, data.shape());
    if (data.count() != 0) run(ctx, arguments, axis, out, loop);
  }
  return call.finish();
}

Shape normalize_shape(const NormArguments& arguments) {
  Query query;
  int axis = arguments.axis;
  plan(query.call(), arguments, axis);
  return query.answer(arguments.data.shape());
}

}  // namespace pluck::detail
