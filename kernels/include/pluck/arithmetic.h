// Elementwise arithmetic. Floats are f32, f16 and bf16, and integers wrap. The tensors of a call
// share a dtype, two inputs broadcast together, and `out` may be any input that has its shape. A
// subnormal f32 or bf16 may count as zero. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <optional>

namespace pluck {

/// `a + b`, for floats and integers.
/// @in_place out: a, b
Error add_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape add_shape(const TensorView& a, const TensorView& b);
ScratchSize add_scratch(const TensorView& a, const TensorView& b);

/// `a - b`, for floats and integers.
/// @in_place out: a, b
Error sub_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape sub_shape(const TensorView& a, const TensorView& b);
ScratchSize sub_scratch(const TensorView& a, const TensorView& b);

/// `a * b`, for floats and integers.
/// @in_place out: a, b
Error mul_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape mul_shape(const TensorView& a, const TensorView& b);
ScratchSize mul_scratch(const TensorView& a, const TensorView& b);

/// `a / b`, for floats. It is correctly rounded, and never a product with a reciprocal.
/// @in_place out: a, b
Error div_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape div_shape(const TensorView& a, const TensorView& b);
ScratchSize div_scratch(const TensorView& a, const TensorView& b);

/// `a / b` rounded down, for integers, as Python's `//`. The least value over -1 stays as it is. A
/// zero anywhere in `b` gives `invalid_argument`, which the queries cannot know.
/// @in_place out: a, b
Error floor_div_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape floor_div_shape(const TensorView& a, const TensorView& b);
ScratchSize floor_div_scratch(const TensorView& a, const TensorView& b);

/// The remainder of `floor_div`, which has the sign of `b`, as Python's `%`. A zero anywhere in `b`
/// gives `invalid_argument`, which the queries cannot know.
/// @in_place out: a, b
Error floor_mod_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape floor_mod_shape(const TensorView& a, const TensorView& b);
ScratchSize floor_mod_scratch(const TensorView& a, const TensorView& b);

/// The square of the f32 difference `a - b`, for floats.
/// @in_place out: a, b
Error squared_difference_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                             Output out);
Shape squared_difference_shape(const TensorView& a, const TensorView& b);
ScratchSize squared_difference_scratch(const TensorView& a, const TensorView& b);

/// The lesser of `a` and `b`, for floats and integers. It is NaN if either is, and of -0 and +0 it
/// may be either.
/// @in_place out: a, b
Error minimum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape minimum_shape(const TensorView& a, const TensorView& b);
ScratchSize minimum_scratch(const TensorView& a, const TensorView& b);

/// The greater of `a` and `b`, for floats and integers. It is NaN if either is, and of -0 and +0 it
/// may be either.
/// @in_place out: a, b
Error maximum_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape maximum_shape(const TensorView& a, const TensorView& b);
ScratchSize maximum_scratch(const TensorView& a, const TensorView& b);

struct ClampOptions {
  /// The least result; without it, there is no such limit.
  std::optional<double> low;
  /// The greatest result, likewise.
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

/// `data` held between `low` and `high`, for floats and integers. A NaN stays, and of -0 and +0 the
/// result may be either. For floats, the bounds are rounded to the dtype; for integers, they must
/// be values of it. Another bound, a NaN, or a `low` that is then above `high` gives
/// `invalid_argument`.
/// @in_place out: data
Error clamp_out(KernelContext& ctx, const TensorView& data, Output out,
                const ClampOptions& options = {});
Shape clamp_shape(const TensorView& data, const ClampOptions& options = {});
ScratchSize clamp_scratch(const TensorView& data, const ClampOptions& options = {});

/// `-data`, for floats and signed integers. `out` has the dtype of `data`, and may be `data`
/// itself. A float changes only its sign bit, and the least integer stays as it is.
/// @in_place out: data
Error neg_out(KernelContext& ctx, const TensorView& data, Output out);
Shape neg_shape(const TensorView& data);
ScratchSize neg_scratch(const TensorView& data);

/// The magnitude of `data`, for floats and signed integers. A float loses only its sign bit, and
/// the least integer stays as it is.
/// @in_place out: data
Error abs_out(KernelContext& ctx, const TensorView& data, Output out);
Shape abs_shape(const TensorView& data);
ScratchSize abs_scratch(const TensorView& data);

/// 1 where both masks are nonzero, and 0 elsewhere. A mask is bool, u8 or i8.
/// @in_place out: a, b
Error logical_and_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape logical_and_shape(const TensorView& a, const TensorView& b);
ScratchSize logical_and_scratch(const TensorView& a, const TensorView& b);

/// 1 where either mask is nonzero, and 0 elsewhere. A mask is bool, u8 or i8.
/// @in_place out: a, b
Error logical_or_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Output out);
Shape logical_or_shape(const TensorView& a, const TensorView& b);
ScratchSize logical_or_scratch(const TensorView& a, const TensorView& b);

/// 1 where the mask is zero, and 0 elsewhere. A mask is bool, u8 or i8.
/// @in_place out: data
Error logical_not_out(KernelContext& ctx, const TensorView& data, Output out);
Shape logical_not_shape(const TensorView& data);
ScratchSize logical_not_scratch(const TensorView& data);

}  // namespace pluck
