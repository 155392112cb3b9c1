// SPDX-License-Identifier: Apache-2.0
/// @file
/// Elementwise arithmetic and logic.
///
/// Here, "floats" means f32, f16 and bf16. Integer results wrap around on overflow. All tensors of
/// a call have the same dtype, and two inputs are broadcast together by NumPy's rules. `out` has
/// the broadcast shape, and may be any input that has that shape. A subnormal f32 or bf16 value may
/// be flushed to zero. These kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <optional>

namespace pluck {

/// Computes `a + b` for floats and integers.
/// @in_place out: a, b
Error add_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape add_shape(const TensorView& a, const TensorView& b);
ScratchSize add_scratch(const TensorView& a, const TensorView& b);

/// Computes `a - b` for floats and integers.
/// @in_place out: a, b
Error sub_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape sub_shape(const TensorView& a, const TensorView& b);
ScratchSize sub_scratch(const TensorView& a, const TensorView& b);

/// Computes `a * b` for floats and integers.
/// @in_place out: a, b
Error mul_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape mul_shape(const TensorView& a, const TensorView& b);
ScratchSize mul_scratch(const TensorView& a, const TensorView& b);

/// Computes `a / b` for floats. The result is correctly rounded: the kernel never multiplies by a
/// reciprocal instead.
/// @in_place out: a, b
Error div_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape div_shape(const TensorView& a, const TensorView& b);
ScratchSize div_scratch(const TensorView& a, const TensorView& b);

/// Computes `a / b` rounded down for integers, like Python's `//`. Dividing the most negative value
/// by -1 gives that same value. A zero anywhere in `b` gives `invalid_argument`, which the shape
/// and scratch queries cannot detect.
/// @in_place out: a, b
Error floor_div_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape floor_div_shape(const TensorView& a, const TensorView& b);
ScratchSize floor_div_scratch(const TensorView& a, const TensorView& b);

/// Computes the remainder of `floor_div` for integers, which has the sign of `b`, like Python's
/// `%`. A zero anywhere in `b` gives `invalid_argument`, which the shape and scratch queries cannot
/// detect.
/// @in_place out: a, b
Error floor_mod_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape floor_mod_shape(const TensorView& a, const TensorView& b);
ScratchSize floor_mod_scratch(const TensorView& a, const TensorView& b);

/// Computes the square of `a - b` for floats. The difference is taken in f32.
/// @in_place out: a, b
Error squared_difference_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                             Output out);
Shape squared_difference_shape(const TensorView& a, const TensorView& b);
ScratchSize squared_difference_scratch(const TensorView& a, const TensorView& b);

/// Computes the smaller of `a` and `b` for floats and integers. The result is NaN if either input
/// is NaN. For -0 and +0, it may be either.
/// @in_place out: a, b
Error minimum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape minimum_shape(const TensorView& a, const TensorView& b);
ScratchSize minimum_scratch(const TensorView& a, const TensorView& b);

/// Computes the larger of `a` and `b` for floats and integers. The result is NaN if either input is
/// NaN. For -0 and +0, it may be either.
/// @in_place out: a, b
Error maximum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape maximum_shape(const TensorView& a, const TensorView& b);
ScratchSize maximum_scratch(const TensorView& a, const TensorView& b);

/// Options for `clamp_out`.
struct ClampOptions {
  /// The lower bound. If it is not set, there is none.
  std::optional<double> low;
  /// The upper bound. If it is not set, there is none.
  std::optional<double> high;

  constexpr ClampOptions& set_low(std::optional<double> value) {
    low = value;
    return *this;
  }
  constexpr ClampOptions& set_high(std::optional<double> value) {
    high = value;
    return *this;
  }
};

/// Limits `data` to the range from `low` to `high`, for floats and integers. NaN stays NaN. Where
/// -0 is compared with +0, the result may be either.
///
/// For floats, the bounds are rounded to the dtype. For integers, they must be values of the dtype.
/// The call returns `invalid_argument` for any other bound, for a NaN bound, and if `low` exceeds
/// `high` after rounding.
/// @in_place out: data
Error clamp_out(KernelContext& ctx, const TensorView& data, Output out,
                const ClampOptions& options = {});
Shape clamp_shape(const TensorView& data, const ClampOptions& options = {});
ScratchSize clamp_scratch(const TensorView& data, const ClampOptions& options = {});

/// Computes `-data` for floats and signed integers. For a float, only the sign bit changes. The
/// most negative integer stays unchanged.
/// @in_place out: data
Error neg_out(KernelContext& ctx, const TensorView& data, Output out);
Shape neg_shape(const TensorView& data);
ScratchSize neg_scratch(const TensorView& data);

/// Computes the absolute value for floats and signed integers. For a float, only the sign bit is
/// cleared. The most negative integer stays unchanged.
/// @in_place out: data
Error abs_out(KernelContext& ctx, const TensorView& data, Output out);
Shape abs_shape(const TensorView& data);
ScratchSize abs_scratch(const TensorView& data);

/// Writes 1 where both masks are nonzero, and 0 elsewhere. A mask is a bool, u8 or i8 tensor.
/// @in_place out: a, b
Error logical_and_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape logical_and_shape(const TensorView& a, const TensorView& b);
ScratchSize logical_and_scratch(const TensorView& a, const TensorView& b);

/// Writes 1 where either mask is nonzero, and 0 elsewhere. A mask is a bool, u8 or i8 tensor.
/// @in_place out: a, b
Error logical_or_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape logical_or_shape(const TensorView& a, const TensorView& b);
ScratchSize logical_or_scratch(const TensorView& a, const TensorView& b);

/// Writes 1 where the mask is zero, and 0 elsewhere. A mask is a bool, u8 or i8 tensor.
/// @in_place out: data
Error logical_not_out(KernelContext& ctx, const TensorView& data, Output out);
Shape logical_not_shape(const TensorView& data);
ScratchSize logical_not_scratch(const TensorView& data);

}  // namespace pluck
