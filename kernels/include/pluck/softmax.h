// From logits to probabilities.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

namespace pluck {

struct SoftmaxOptions {
  int axis = -1;
  /// Divides the logits. It is positive, finite and not subnormal.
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

/// The softmax along an axis, within 1e-5 of PyTorch's. Data is i8, u8, i16, u16, f16, bf16 or f32;
/// `out` is f32, and may be `data` itself. As in PyTorch, a line that holds a NaN or +inf, or only
/// -inf, becomes NaN. Needs no scratch.
/// @in_place out: data
Error softmax_out(KernelContext& ctx, const TensorView& data, Quantization quantization, Output out,
                  const SoftmaxOptions& options = {});
Shape softmax_shape(const TensorView& data, Quantization quantization,
                    const SoftmaxOptions& options = {});
ScratchSize softmax_scratch(const TensorView& data, Quantization quantization,
                            const SoftmaxOptions& options = {});

}  // namespace pluck
