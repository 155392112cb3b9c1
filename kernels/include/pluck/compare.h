// Masks from comparisons. As in C, PyTorch and ONNX, -0 equals +0, and a NaN satisfies only
// `not_equal`. The mask is bool, u8 or i8, and gets 0 or 1. Needs no scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstdint>

namespace pluck {

enum class Relation : std::uint8_t { equal, not_equal, less, less_equal, greater, greater_equal };

/// Where `a relation b` holds. Both have one dtype, which may be any, and broadcast together.
Error compare_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Relation relation,
                  Output mask);
Shape compare_shape(const TensorView& a, const TensorView& b, Relation relation);
ScratchSize compare_scratch(const TensorView& a, const TensorView& b, Relation relation);

/// Where `a relation value` holds between real numbers: `value` is not rounded to the dtype of `a`,
/// so the f32 0.1f is greater than 0.1 and equal to 0.1f. A NaN `value` gives `invalid_argument`.
Error compare_scalar_out(KernelContext& ctx, const TensorView& a, double value, Relation relation,
                         Output mask);
Shape compare_scalar_shape(const TensorView& a, double value, Relation relation);
ScratchSize compare_scalar_scratch(const TensorView& a, double value, Relation relation);

}  // namespace pluck
