// From one dtype to another.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Converts each element to the dtype of `out`; any pair of dtypes will do. Needs no scratch.
///
/// | to      | from a float                         | from an integer or bool |
/// |---------|--------------------------------------|-------------------------|
/// | integer | truncates and saturates; NaN gives 0 | wraps                   |
/// | float   | rounds once, to nearest-even         | likewise                |
/// | bool    | 1 unless it is +0 or -0              | 1 unless it is 0        |
///
/// A NaN stays a NaN, of any sign and payload.
Error cast_out(KernelContext& ctx, const TensorView& data, Output out);
Shape cast_shape(const TensorView& data);
ScratchSize cast_scratch(const TensorView& data);

}  // namespace pluck
