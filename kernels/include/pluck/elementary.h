// Elementary functions of f32, f16 and bf16, without libm. The last two are computed in f32 and
// rounded once more. Infinities, NaNs and signed zeros give what C's functions give, and a
// subnormal input or result may count as zero. `out` has the dtype of the inputs, and may be any of
// them that has its shape. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// The greatest whole number that does not exceed `data`.
/// @in_place out: data
Error floor_out(KernelContext& ctx, const TensorView& data, Output out);
Shape floor_shape(const TensorView& data);
ScratchSize floor_scratch(const TensorView& data);

/// The least whole number that is not below `data`.
/// @in_place out: data
Error ceil_out(KernelContext& ctx, const TensorView& data, Output out);
Shape ceil_shape(const TensorView& data);
ScratchSize ceil_scratch(const TensorView& data);

/// The nearest whole number, and the even one of two.
/// @in_place out: data
Error round_out(KernelContext& ctx, const TensorView& data, Output out);
Shape round_shape(const TensorView& data);
ScratchSize round_scratch(const TensorView& data);

/// The square root, correctly rounded.
/// @in_place out: data
Error sqrt_out(KernelContext& ctx, const TensorView& data, Output out);
Shape sqrt_shape(const TensorView& data);
ScratchSize sqrt_scratch(const TensorView& data);

/// `1 / sqrt(data)`, with a relative error of 1e-6.
/// @in_place out: data
Error rsqrt_out(KernelContext& ctx, const TensorView& data, Output out);
Shape rsqrt_shape(const TensorView& data);
ScratchSize rsqrt_scratch(const TensorView& data);

/// e to the power `data`, with a relative error of 1e-6.
/// @in_place out: data
Error exp_out(KernelContext& ctx, const TensorView& data, Output out);
Shape exp_shape(const TensorView& data);
ScratchSize exp_scratch(const TensorView& data);

/// The natural logarithm, within 1e-6 times one more than the result's size.
/// @in_place out: data
Error log_out(KernelContext& ctx, const TensorView& data, Output out);
Shape log_shape(const TensorView& data);
ScratchSize log_scratch(const TensorView& data);

/// `a` to the power `b`, with a relative error of 2e-5. The inputs broadcast together. A result
/// within that error of the greatest f32 may be either finite or infinite.
/// @in_place out: a, b
Error pow_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape pow_shape(const TensorView& a, const TensorView& b);
ScratchSize pow_scratch(const TensorView& a, const TensorView& b);

}  // namespace pluck
