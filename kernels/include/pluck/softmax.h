// SPDX-License-Identifier: Apache-2.0
/// @file
/// Converts logits to probabilities.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

namespace pluck {

/// Options for `softmax_out`.
struct SoftmaxOptions {
  /// The axis along which the probabilities sum to 1.
  int axis = -1;
  /// The logits are divided by this. It must be positive, finite and not subnormal.
  float temperature = 1;

  constexpr SoftmaxOptions& set_axis(int value) {
    axis = value;
    return *this;
  }
  constexpr SoftmaxOptions& set_temperature(float value) {
    temperature = value;
    return *this;
  }
};

/// Computes the softmax along an axis, to within 1e-5 of PyTorch's result. `data` is i8, u8, i16,
/// u16, f16, bf16 or f32, and `out` is f32 with the same shape.
///
/// As in PyTorch, a whole slice along the axis becomes NaN if it contains NaN or +inf, or if it
/// contains only -inf. Needs no scratch memory.
/// @in_place out: data
Error softmax_out(KernelContext& ctx, const TensorView& data, Quantization quantization, Output out,
                  const SoftmaxOptions& options = {});
Shape softmax_shape(const TensorView& data, Quantization quantization,
                    const SoftmaxOptions& options = {});
ScratchSize softmax_scratch(const TensorView& data, Quantization quantization,
                            const SoftmaxOptions& options = {});

}  // namespace pluck
