// SPDX-License-Identifier: Apache-2.0
/// @file
/// Comparisons that produce masks.
///
/// As in C, PyTorch and ONNX, -0 equals +0, and a comparison with NaN is true only for `not_equal`.
/// The output mask is bool, u8 or i8, and each element is set to 0 or 1. These kernels need no
/// scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstdint>

namespace pluck {

/// The comparison to make.
enum class Relation : std::uint8_t { equal, not_equal, less, less_equal, greater, greater_equal };

/// Compares `a` with `b`, element by element. The inputs have the same dtype, which may be any, and
/// are broadcast together.
Error compare_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Relation relation,
                  Output mask);
Shape compare_shape(const TensorView& a, const TensorView& b, Relation relation);
ScratchSize compare_scratch(const TensorView& a, const TensorView& b, Relation relation);

/// Compares each element of `a` with `value`. The comparison is exact: `value` is not rounded to
/// the dtype of `a`, so the f32 element 0.1f is greater than 0.1 and equal to 0.1f. A NaN `value`
/// gives `invalid_argument`.
Error compare_scalar_out(KernelContext& ctx, const TensorView& a, double value, Relation relation,
                         Output mask);
Shape compare_scalar_shape(const TensorView& a, double value, Relation relation);
ScratchSize compare_scalar_scratch(const TensorView& a, double value, Relation relation);

}  // namespace pluck
