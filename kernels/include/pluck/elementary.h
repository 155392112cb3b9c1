// SPDX-License-Identifier: Apache-2.0
/// @file
/// Rounding, roots, exponentials and logarithms for f32, f16 and bf16, implemented without libm.
///
/// f16 and bf16 are computed in f32 and then rounded once more. Infinities, NaNs and signed zeros
/// give the same results as the C library's functions. A subnormal input or result may be flushed
/// to zero. `out` has the dtype and the broadcast shape of the inputs, and may be any input that
/// has that shape. These kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Rounds down to an integer value.
/// @in_place out: data
Error floor_out(KernelContext& ctx, const TensorView& data, Output out);
Shape floor_shape(const TensorView& data);
ScratchSize floor_scratch(const TensorView& data);

/// Rounds up to an integer value.
/// @in_place out: data
Error ceil_out(KernelContext& ctx, const TensorView& data, Output out);
Shape ceil_shape(const TensorView& data);
ScratchSize ceil_scratch(const TensorView& data);

/// Rounds to the nearest integer value, with ties to even.
/// @in_place out: data
Error round_out(KernelContext& ctx, const TensorView& data, Output out);
Shape round_shape(const TensorView& data);
ScratchSize round_scratch(const TensorView& data);

/// Computes the square root, correctly rounded.
/// @in_place out: data
Error sqrt_out(KernelContext& ctx, const TensorView& data, Output out);
Shape sqrt_shape(const TensorView& data);
ScratchSize sqrt_scratch(const TensorView& data);

/// Computes `1 / sqrt(data)`, with a relative error of at most 1e-6.
/// @in_place out: data
Error rsqrt_out(KernelContext& ctx, const TensorView& data, Output out);
Shape rsqrt_shape(const TensorView& data);
ScratchSize rsqrt_scratch(const TensorView& data);

/// Computes e to the power `data`, with a relative error of at most 1e-6.
/// @in_place out: data
Error exp_out(KernelContext& ctx, const TensorView& data, Output out);
Shape exp_shape(const TensorView& data);
ScratchSize exp_scratch(const TensorView& data);

/// Computes the natural logarithm, with an error of at most `1e-6 * (1 + abs(result))`.
/// @in_place out: data
Error log_out(KernelContext& ctx, const TensorView& data, Output out);
Shape log_shape(const TensorView& data);
ScratchSize log_scratch(const TensorView& data);

/// Computes `a` to the power `b`, with a relative error of at most 2e-5. The inputs are broadcast
/// together. A result that is within this error of the largest f32 value may be finite or infinite.
/// @in_place out: a, b
Error pow_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape pow_shape(const TensorView& a, const TensorView& b);
ScratchSize pow_scratch(const TensorView& a, const TensorView& b);

}  // namespace pluck
