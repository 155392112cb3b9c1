// SPDX-License-Identifier: Apache-2.0
#include <pluck/softmax_quantized.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/quantized/prepared.h"
#include "kernels/common/tuning.h"
#include "kernels/reduction/softmax_quantized/softmax_rows.h"
#include "runtime/scratch_layout.h"

namespace pluck {
namespace detail {
namespace {

constexpr int kLogitFractionBits = 26;

// Whether `a * b` exceeds the last place of a logit. A rounded product could not tell.
bool exceeds_last_place(float a, float b) {
  const int exponent = 2 * 23 - kLogitFractionBits - exponent_of(a) - exponent_of(b);
  return exponent < 0 || (exponent < 64 && uint64_t{significand_of(a)} * significand_of(b) >
                                               uint64_t{1} << exponent);
}

bool check_factor(Call& call, Quantization quantization, float beta) {
  return check_quantization(call, quantization, Dtype::i8, "data_scale", "data_zero_point") &&
         check_scale(call, beta, "beta") &&
         (exceeds_last_place(beta, quantization.scale) ||
          call.fail_real(Cause::bad_real, "data_scale", quantization.scale));
}

bool plan(Call& call, const TensorView& data, Quantization quantization, float beta) {
  return call.input(data, kI8Data, "data") && check_factor(call, quantization, beta);
}

Multiplier factor_of(float scale, float beta) {
  Multiplier factor = product_multiplier(beta, scale, 1, kLogitFractionBits);
  // From there on, only a row's greatest elements have any weight.
  factor.shift = lesser<int32_t>(factor.shift, 31);
  return factor;
}

ScratchSize table_scratch(const TensorView& data) {
  const bool pays = data.count() >= tuning::kLeastTabledSoftmax;
  return {0, pays ? ScratchLayout().add(kSoftmaxWeights, sizeof(uint32_t)).bytes() : 0};
}

bool check_output(Call& call, const TensorView& data, Tensor& out) {
  return call.output(out, data.shape(), exactly(Dtype::i8), "out", kFirstInput);
}

template <class Kernel>
PLUCK_ALWAYS_INLINE void each_block(const KernelContext& ctx, const TensorView& data,
                                    const Tensor& out, const Kernel& kernel) {
  if (data.count() == 0) return;
  const int axis = greater(data.rank() - 1, 0);
  Reduction{data, axis, &out}.run(
      ctx, cost_of(axis_size(data, axis), tuning::kQuantizedSoftmaxCost), kernel);
}

void run_by_table(const KernelContext& ctx, const TensorView& data, const uint32_t* table,
                  const Tensor& out) {
  each_block(ctx, data, out,
             [&](const LineBlock& rows) { softmax_by_table(ctx.isa(), rows, table); });
}

PLUCK_NOINLINE void run_by_factor(const KernelContext& ctx, const TensorView& data,
                                  Multiplier factor, const Tensor& out) {
  each_block(ctx, data, out,
             [&](const LineBlock& rows) { softmax_by_factor(ctx.isa(), rows, factor); });
}

}  // namespace
}  // namespace detail

using namespace detail;

Error softmax_quantized_out(KernelContext& ctx, const TensorView& data,
                            Quantization data_quantization, Output out,
                            const SoftmaxQuantizedOptions& options) {
  Call call(ctx, "softmax_quantized");
  ScratchArena granted;
  if (plan(call, data, data_quantization, options.beta) && check_output(call, data, *out) &&
      call.scratch(table_scratch(data), granted)) {
    set_shape(*out, data.shape());
    const Multiplier factor = factor_of(data_quantization.scale, options.beta);
    if (auto* const table = take<uint32_t>(granted, kSoftmaxWeights)) {
      fill_weights(ctx.isa(), factor, table);
      run_by_table(ctx, data, table, *out);
    } else {
      run_by_factor(ctx, data, factor, *out);
    }
  }
  return call.finish();
}

Shape softmax_quantized_shape(const TensorView& data, Quantization data_quantization,
                              const SoftmaxQuantizedOptions& options) {
  Query query;
  plan(query.call(), data, data_quantization, options.beta);
  return query.answer(data.shape());
}

ScratchSize softmax_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                      const SoftmaxQuantizedOptions& options) {
  Query query;
  plan(query.call(), data, data_quantization, options.beta);
  return query.answer(table_scratch(data));
}

Error softmax_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization data_quantization,
                                PreparedSoftmax& prepared, const SoftmaxQuantizedOptions& options) {
  static_assert(sizeof prepared.words == (1 + kSoftmaxWeights) * sizeof(uint32_t));
  Call call(ctx, "softmax_quantized");
  if (check_dtype(call, dtype, kI8Data, "dtype") &&
      check_factor(call, data_quantization, options.beta)) {
    // The table is too large to be made on the stack, for `store_prepared`.
    prepared.words[0] = prepared_tag(PreparedKind::softmax, dtype);
    fill_weights(ctx.isa(), factor_of(data_quantization.scale, options.beta), &prepared.words[1]);
  }
  return call.finish();
}

Error softmax_quantized_run(KernelContext& ctx, const TensorView& data,
                            const PreparedSoftmax& prepared, Output out) {
  Call call(ctx, "softmax_quantized");
  if (call.input(data, kI8Data, "data") &&
      check_prepared(call, prepared, PreparedKind::softmax, Dtype::i8) &&
      check_output(call, data, *out)) {
    set_shape(*out, data.shape());
    run_by_table(ctx, data, &prepared.words[1], *out);
  }
  return call.finish();
}

}  // namespace pluck
