// SPDX-License-Identifier: Apache-2.0
/// @file
/// Conversion between dtypes.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

namespace pluck {

/// Converts each element of `data` to the dtype of `out`, which gets the shape of `data`. Every
/// pair of dtypes is supported.
///
/// | To      | From a float                         | From an integer or bool |
/// |---------|--------------------------------------|-------------------------|
/// | integer | Truncates and saturates; NaN gives 0 | Wraps around            |
/// | float   | Rounds once, to nearest even         | Rounds in the same way  |
/// | bool    | 0 for +0 and -0, otherwise 1         | 0 for 0, otherwise 1    |
///
/// Between float dtypes, NaN stays NaN, but its sign and payload are unspecified. Needs no scratch
/// memory.
Error cast_out(KernelContext& ctx, const TensorView& data, Output out);
Shape cast_shape(const TensorView& data);
ScratchSize cast_scratch(const TensorView& data);

}  // namespace pluck
