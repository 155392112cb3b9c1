// Activation functions of f32, f16 and bf16, without libm. The last two are computed in f32 and
// rounded once more. A NaN stays, and a subnormal input or result may count as zero. `out` has the
// dtype of the inputs, and may be any of them that has its shape. None of these kernels needs
// scratch. For 8-bit data, see <pluck/lookup.h>.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// `1 / (1 + exp(-data))`, with a relative error of 1e-6. It never leaves [0, 1].
/// @in_place out: data
Error sigmoid_out(KernelContext& ctx, const TensorView& data, Output out);
Shape sigmoid_shape(const TensorView& data);
ScratchSize sigmoid_scratch(const TensorView& data);

/// The hyperbolic tangent, with a relative error of 1e-6. It never leaves [-1, 1].
/// @in_place out: data
Error tanh_out(KernelContext& ctx, const TensorView& data, Output out);
Shape tanh_shape(const TensorView& data);
ScratchSize tanh_scratch(const TensorView& data);

/// `data * sigmoid(data)`, within 1e-6 times one more than the result's size. At -inf it is 0 or
/// NaN.
/// @in_place out: data
Error silu_out(KernelContext& ctx, const TensorView& data, Output out);
Shape silu_shape(const TensorView& data);
ScratchSize silu_scratch(const TensorView& data);

/// `data * clamp(data + 3, 0, 6) / 6`, within 1e-6 times one more than the result's size. At -inf
/// it is 0 or NaN.
/// @in_place out: data
Error hard_swish_out(KernelContext& ctx, const TensorView& data, Output out);
Shape hard_swish_shape(const TensorView& data);
ScratchSize hard_swish_scratch(const TensorView& data);

struct GeluOptions {
  /// Whether to use the formula with tanh, as PyTorch's `approximate="tanh"` does.
  bool approximate = false;

  constexpr GeluOptions& set_approximate(bool value) {
    approximate = value;
    return *this;
  }
};

/// `data * (1 + erf(data / sqrt(2))) / 2`, within 1e-6 times one more than the result's size. At
/// -inf it is 0 or NaN.
/// @in_place out: data
Error gelu_out(KernelContext& ctx, const TensorView& data, Output out,
               const GeluOptions& options = {});
Shape gelu_shape(const TensorView& data, const GeluOptions& options = {});
ScratchSize gelu_scratch(const TensorView& data, const GeluOptions& options = {});

struct LeakyReluOptions {
  /// The slope below zero. A NaN gives `invalid_argument`.
  float alpha = 0.01F;

  constexpr LeakyReluOptions& set_alpha(float value) {
    alpha = value;
    return *this;
  }
};

/// `data` where it is at least 0, and `alpha * data` elsewhere.
/// @in_place out: data
Error leaky_relu_out(KernelContext& ctx, const TensorView& data, Output out,
                     const LeakyReluOptions& options = {});
Shape leaky_relu_shape(const TensorView& data, const LeakyReluOptions& options = {});
ScratchSize leaky_relu_scratch(const TensorView& data, const LeakyReluOptions& options = {});

/// `data` where it is at least 0, and `slope * data` elsewhere. The inputs broadcast together.
/// @in_place out: data, slope
Error prelu_out(KernelContext& ctx, const TensorView& data, const TensorView& slope, Output out);
Shape prelu_shape(const TensorView& data, const TensorView& slope);
ScratchSize prelu_scratch(const TensorView& data, const TensorView& slope);

}  // namespace pluck
