// Normalizing each line of a tensor. Data is f32, f16 or bf16, and all tensors of a call share
// its dtype. An f32 result is within 1e-5 * (1 + its size) of the real function's; for the norms,
// that needs a line's squares to sum within f32. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

struct LayerNormOptions {
  /// Added to the variance. It is finite and not negative.
  float epsilon = 1e-5F;

  constexpr LayerNormOptions& set_epsilon(float value) {
    epsilon = value;
    return *this;
  }
};

/// `(x - mean) / sqrt(variance + epsilon) * weight + bias`, over the last axis. `weight` and `bias`
/// are 1-d, with that axis's size. The error bound holds up to a mean of 10 deviations, and is 1e-3
/// at 1,000. `out` may be `data` itself.
/// @in_place out: data
Error layer_norm_out(KernelContext& ctx, const TensorView& data, const OptionalInput& weight,
                     const OptionalInput& bias, Output out, const LayerNormOptions& options = {});
Shape layer_norm_shape(const TensorView& data, const OptionalInput& weight,
                       const OptionalInput& bias, const LayerNormOptions& options = {});
ScratchSize layer_norm_scratch(const TensorView& data, const OptionalInput& weight,
                               const OptionalInput& bias, const LayerNormOptions& options = {});

struct RmsNormOptions {
  /// Added to the mean square. It is finite and not negative.
  float epsilon = 1e-6F;

  constexpr RmsNormOptions& set_epsilon(float value) {
    epsilon = value;
    return *this;
  }
};

/// `x / sqrt(mean(x * x) + epsilon) * weight`, over the last axis. `weight` is 1-d, with that
/// axis's size. `out` may be `data` itself.
/// @in_place out: data
Error rms_norm_out(KernelContext& ctx, const TensorView& data, const OptionalInput& weight,
                   Output out, const RmsNormOptions& options = {});
Shape rms_norm_shape(const TensorView& data, const OptionalInput& weight,
                     const RmsNormOptions& options = {});
ScratchSize rms_norm_scratch(const TensorView& data, const OptionalInput& weight,
                             const RmsNormOptions& options = {});

struct L2NormalizeOptions {
  int axis = -1;
  /// The least divisor. It is finite and not negative.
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

/// `x / max(sqrt(sum(x * x)), epsilon)`, along an axis. `out` may be `data` itself.
/// @in_place out: data
Error l2_normalize_out(KernelContext& ctx, const TensorView& data, Output out,
                       const L2NormalizeOptions& options = {});
Shape l2_normalize_shape(const TensorView& data, const L2NormalizeOptions& options = {});
ScratchSize l2_normalize_scratch(const TensorView& data, const L2NormalizeOptions& options = {});

struct LogSoftmaxOptions {
  int axis = -1;

  constexpr LogSoftmaxOptions& set_axis(int value) {
    axis = value;
    return *this;
  }
};

/// `x - log(sum(exp(x)))`, along an axis. A masked element of -inf stays -inf. As in PyTorch, a
/// line that holds a NaN or +inf, or only -inf, becomes NaN. `out` may be `data` itself.
/// @in_place out: data
Error log_softmax_out(KernelContext& ctx, const TensorView& data, Output out,
                      const LogSoftmaxOptions& options = {});
Shape log_softmax_shape(const TensorView& data, const LogSoftmaxOptions& options = {});
ScratchSize log_softmax_scratch(const TensorView& data, const LogSoftmaxOptions& options = {});

}  // namespace pluck
