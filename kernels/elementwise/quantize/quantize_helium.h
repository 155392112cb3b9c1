// SPDX-License-Identifier: Apache-2.0
// `quantize` from dense f32 to bytes on Helium, where testing each vector for a tie takes a third
// of the time. So this estimates a whole batch, and has the general loop redo one that came near a
// tie. quantize.cpp includes it after the general loops.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/vector/float/float_ops.h"

namespace pluck::detail::baseline {
namespace {

template <class To>
PLUCK_NOINLINE void quantize_in_batches(const TensorView& data, const Scaling& scaling,
                                        const Tensor& out) {
  using Op = Quantize<To>;
  constexpr std::ptrdiff_t kBatch = tuning::kQuantizeBatch;
  const float* from = static_cast<const float*>(data.data());
  To* to = static_cast<To*>(out.data());
  const auto general = [&](std::ptrdiff_t count) {
    map_loop<Op, To, float>(one_row(count, address_of(to), 1, address_of(from), sizeof(float)),
                            &scaling);
  };
  Op op{};
  op.given = scaling;
  op.start_row(MapBlock{}, 0);

  std::ptrdiff_t left = data.count();
  for (; left >= kBatch; left -= kBatch, from += kBatch, to += kBatch) {
    Vec<int32_t> least_fraction = splat<int32_t>(INT32_MAX);
    PLUCK_NO_UNROLL
    for (std::ptrdiff_t i = 0; i < kBatch; i += kLanes<float>) {
      // Fusing leaves out one of the roundings that `Quantize` allows for.
      const auto fixed = vtruncate_small(vfma(vload<float>(from + i), splat(op.factor), op.bias));
      least_fraction = vmin(least_fraction, fixed & Op::kClearOfTies);
      vstore_saturated<To>(to + i, fixed >> Op::kPoint);
    }
    if (PLUCK_UNLIKELY(any(vequal(least_fraction, splat<int32_t>(0))))) general(kBatch);
  }
  if (left != 0) general(left);
}

// Returns whether it has done the call.
PLUCK_ALWAYS_INLINE bool quantize_dense(const KernelContext& ctx, const TensorView& data,
                                        const Scaling& scaling, const Tensor& out) {
  if (data.count() < 2 * tuning::kQuantizeBatch || data.dtype() != Dtype::f32 ||
      width_of(out) != 1 || !data.is_dense() || !out.is_dense() || ctx.executor() != nullptr) {
    return false;
  }
  if (is_built_among<PLUCK_BUILD_I8>(out.dtype())) quantize_in_batches<int8_t>(data, scaling, out);
  if (is_built_among<PLUCK_BUILD_U8>(out.dtype())) quantize_in_batches<uint8_t>(data, scaling, out);
  return true;
}

}  // namespace
}  // namespace pluck::detail::baseline
