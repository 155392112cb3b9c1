// SPDX-License-Identifier: Apache-2.0
/// @file
/// Activation functions for f32, f16 and bf16, implemented without libm.
///
/// f16 and bf16 are computed in f32 and then rounded once more. A NaN input gives NaN, and a
/// subnormal input or result may be flushed to zero. `out` has the dtype and the broadcast shape of
/// the inputs, and may be any input that has that shape. These kernels need no scratch memory. For
/// 8-bit data, see `<pluck/lookup.h>`.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Computes `1 / (1 + exp(-data))`, with a relative error of at most 1e-6. The result is always in
/// [0, 1].
/// @in_place out: data
Error sigmoid_out(KernelContext& ctx, const TensorView& data, Output out);
Shape sigmoid_shape(const TensorView& data);
ScratchSize sigmoid_scratch(const TensorView& data);

/// Computes the hyperbolic tangent, with a relative error of at most 1e-6. The result is always in
/// [-1, 1].
/// @in_place out: data
Error tanh_out(KernelContext& ctx, const TensorView& data, Output out);
Shape tanh_shape(const TensorView& data);
ScratchSize tanh_scratch(const TensorView& data);

/// Computes `data * sigmoid(data)`, with an error of at most `1e-6 * (1 + abs(result))`. An input
/// of -inf gives 0 or NaN.
/// @in_place out: data
Error silu_out(KernelContext& ctx, const TensorView& data, Output out);
Shape silu_shape(const TensorView& data);
ScratchSize silu_scratch(const TensorView& data);

/// Computes `data * clamp(data + 3, 0, 6) / 6`, with an error of at most
/// `1e-6 * (1 + abs(result))`. An input of -inf gives 0 or NaN.
/// @in_place out: data
Error hard_swish_out(KernelContext& ctx, const TensorView& data, Output out);
Shape hard_swish_shape(const TensorView& data);
ScratchSize hard_swish_scratch(const TensorView& data);

/// Options for `gelu_out`.
struct GeluOptions {
  /// If true, uses the tanh approximation, like PyTorch's `approximate="tanh"`.
  bool approximate = false;

  constexpr GeluOptions& set_approximate(bool value) {
    approximate = value;
    return *this;
  }
};

/// Computes `data * (1 + erf(data / sqrt(2))) / 2`, with an error of at most
/// `1e-6 * (1 + abs(result))`. An input of -inf gives 0 or NaN.
/// @in_place out: data
Error gelu_out(KernelContext& ctx, const TensorView& data, Output out,
               const GeluOptions& options = {});
Shape gelu_shape(const TensorView& data, const GeluOptions& options = {});
ScratchSize gelu_scratch(const TensorView& data, const GeluOptions& options = {});

/// Options for `leaky_relu_out`.
struct LeakyReluOptions {
  /// The slope for negative inputs. NaN gives `invalid_argument`.
  float alpha = 0.01F;

  constexpr LeakyReluOptions& set_alpha(float value) {
    alpha = value;
    return *this;
  }
};

/// Computes `alpha * data` where `data` is negative, and copies `data` elsewhere.
/// @in_place out: data
Error leaky_relu_out(KernelContext& ctx, const TensorView& data, Output out,
                     const LeakyReluOptions& options = {});
Shape leaky_relu_shape(const TensorView& data, const LeakyReluOptions& options = {});
ScratchSize leaky_relu_scratch(const TensorView& data, const LeakyReluOptions& options = {});

/// Computes `slope * data` where `data` is negative, and copies `data` elsewhere. The two inputs
/// are broadcast together.
/// @in_place out: data, slope
Error prelu_out(KernelContext& ctx, const TensorView& data, const TensorView& slope, Output out);
Shape prelu_shape(const TensorView& data, const TensorView& slope);
ScratchSize prelu_scratch(const TensorView& data, const TensorView& slope);

}  // namespace pluck
