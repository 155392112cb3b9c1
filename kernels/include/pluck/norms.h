// SPDX-License-Identifier: Apache-2.0
/// @file
/// Normalization along one axis: layer norm, RMS norm, L2 normalization and log-softmax.
///
/// The data is f32, f16 or bf16. All tensors of a call have the same dtype, and `out` has the shape
/// of `data`. In the formulas, x is one slice of `data` along the axis.
///
/// An f32 result has an error of at most `1e-5 * (1 + abs(result))`. For the three norms, this
/// requires that the sum of the squares of x does not overflow f32. These kernels need no scratch
/// memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Options for `layer_norm_out`.
struct LayerNormOptions {
  /// Added to the variance. It must be finite and not negative.
  float epsilon = 1e-5F;

  constexpr LayerNormOptions& set_epsilon(float value) {
    epsilon = value;
    return *this;
  }
};

/// Computes `(x - mean) / sqrt(variance + epsilon) * weight +
/// bias` over the last axis. `weight` and `bias` are optional, 1-d, and as long as that axis.
///
/// The error bound holds while the mean is within 10 standard deviations of zero. At 1,000 standard
/// deviations, the bound is 1e-3.
/// @in_place out: data
Error layer_norm_out(KernelContext& ctx, const TensorView& data, const OptionalInput& weight,
                     const OptionalInput& bias, Output out, const LayerNormOptions& options = {});
Shape layer_norm_shape(const TensorView& data, const OptionalInput& weight,
                       const OptionalInput& bias, const LayerNormOptions& options = {});
ScratchSize layer_norm_scratch(const TensorView& data, const OptionalInput& weight,
                               const OptionalInput& bias, const LayerNormOptions& options = {});

/// Options for `rms_norm_out`.
struct RmsNormOptions {
  /// Added to the mean square. It must be finite and not negative.
  float epsilon = 1e-6F;

  constexpr RmsNormOptions& set_epsilon(float value) {
    epsilon = value;
    return *this;
  }
};

/// Computes `x / sqrt(mean(x * x) + epsilon) * weight` over the last axis. `weight` is optional,
/// 1-d, and as long as that axis.
/// @in_place out: data
Error rms_norm_out(KernelContext& ctx, const TensorView& data, const OptionalInput& weight,
                   Output out, const RmsNormOptions& options = {});
Shape rms_norm_shape(const TensorView& data, const OptionalInput& weight,
                     const RmsNormOptions& options = {});
ScratchSize rms_norm_scratch(const TensorView& data, const OptionalInput& weight,
                             const RmsNormOptions& options = {});

/// Options for `l2_normalize_out`.
struct L2NormalizeOptions {
  /// The axis to normalize along.
  int axis = -1;
  /// The minimum divisor. It must be finite and not negative.
  float epsilon = 1e-12F;

  constexpr L2NormalizeOptions& set_axis(int value) {
    axis = value;
    return *this;
  }
  constexpr L2NormalizeOptions& set_epsilon(float value) {
    epsilon = value;
    return *this;
  }
};

/// Computes `x / max(sqrt(sum(x * x)), epsilon)` along an axis.
/// @in_place out: data
Error l2_normalize_out(KernelContext& ctx, const TensorView& data, Output out,
                       const L2NormalizeOptions& options = {});
Shape l2_normalize_shape(const TensorView& data, const L2NormalizeOptions& options = {});
ScratchSize l2_normalize_scratch(const TensorView& data, const L2NormalizeOptions& options = {});

/// Options for `log_softmax_out`.
struct LogSoftmaxOptions {
  /// The axis to normalize along.
  int axis = -1;

  constexpr LogSoftmaxOptions& set_axis(int value) {
    axis = value;
    return *this;
  }
};

/// Computes `x - log(sum(exp(x)))` along an axis. An element that is masked with -inf stays -inf.
/// As in PyTorch, a whole slice becomes NaN if it contains NaN or +inf, or if it contains only
/// -inf.
/// @in_place out: data
Error log_softmax_out(KernelContext& ctx, const TensorView& data, Output out,
                      const LogSoftmaxOptions& options = {});
Shape log_softmax_shape(const TensorView& data, const LogSoftmaxOptions& options = {});
ScratchSize log_softmax_scratch(const TensorView& data, const LogSoftmaxOptions& options = {});

}  // namespace pluck
