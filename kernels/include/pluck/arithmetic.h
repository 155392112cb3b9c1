// Elementwise arithmetic. Floats are f32, f16 and bf16, and integers wrap. None of these kernels
// needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// `-data`, for floats and signed integers. `out` has the dtype of `data`, and may be `data`
/// itself. A float changes only its sign bit, and the least integer stays as it is.
/// @in_place out: data
Error neg_out(KernelContext& ctx, const TensorView& data, Output out);
Shape neg_shape(const TensorView& data);
ScratchSize neg_scratch(const TensorView& data);

}  // namespace pluck
