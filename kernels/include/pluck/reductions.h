// SPDX-License-Identifier: Apache-2.0
/// @file
/// Reductions over any set of axes.
///
/// Here, "floats" means f32, f16 and bf16. The last two are computed in f32 and rounded once. `out`
/// has the shape of `data` without the reduced axes, unless `keepdims` is set. These kernels need
/// no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <optional>

namespace pluck {

inline namespace PLUCK_RANK_NAMESPACE {

/// Options for all the reductions.
struct ReduceOptions {
  /// The axes to reduce, in any order and without repeats. If it is not set, all axes are reduced.
  /// If it is an empty list, none are.
  std::optional<IntList> axes;
  /// If true, the reduced axes are kept with size 1.
  bool keepdims = false;

  constexpr ReduceOptions& set_axes(const IntList& value) {
    axes = std::optional<IntList>(value);
    return *this;
  }
  /// Unsets `axes`, so that all axes are reduced. Pass `all_axes`.
  constexpr ReduceOptions& set_axes(std::nullopt_t /*all_axes*/) {
    axes = std::optional<IntList>();
    return *this;
  }
  constexpr ReduceOptions& set_keepdims(bool value) {
    keepdims = value;
    return *this;
  }
};

}  // namespace PLUCK_RANK_NAMESPACE

/// Computes the sum, which is 0 if there are no elements. Floats keep their dtype. For up to 2^20
/// elements, their error is at most 2e-6 times the sum of their magnitudes.
///
/// Integers and bools are summed in the dtype of `out`, and wrap around on overflow. That may be
/// any integer dtype that the build supports, for data or for indices.
Error sum_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options = {});
Shape sum_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize sum_scratch(const TensorView& data, const ReduceOptions& options = {});

/// Computes the product, which is 1 if there are no elements. The dtypes are those of `sum_out`.
/// For floats, each element adds a relative error of at most 1e-7, unless the product of some of
/// the elements is outside the range of f32.
Error prod_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape prod_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize prod_scratch(const TensorView& data, const ReduceOptions& options = {});

/// Computes the mean of floats. The error is that of `sum_out` divided by the number of elements.
/// Reducing no elements gives `invalid_argument`.
Error mean_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape mean_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize mean_scratch(const TensorView& data, const ReduceOptions& options = {});

/// Finds the largest element, for any dtype. As in `max_out`, NaN counts as the largest, -0 equals
/// +0, and the first of equal elements is copied bit for bit. Reducing no elements gives
/// `invalid_argument`.
Error amax_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape amax_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize amax_scratch(const TensorView& data, const ReduceOptions& options = {});

/// Finds the smallest element, for any dtype. As in `min_out`, NaN counts as the smallest, -0
/// equals +0, and the first of equal elements is copied bit for bit. Reducing no elements gives
/// `invalid_argument`.
Error amin_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape amin_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize amin_scratch(const TensorView& data, const ReduceOptions& options = {});

/// Writes 1 if any element of a mask is nonzero, and 0 otherwise. `data` and `out` may each be
/// bool, u8 or i8.
Error any_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options = {});
Shape any_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize any_scratch(const TensorView& data, const ReduceOptions& options = {});

/// Writes 0 if any element of a mask is zero, and 1 otherwise. `data` and `out` may each be bool,
/// u8 or i8.
Error all_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options = {});
Shape all_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize all_scratch(const TensorView& data, const ReduceOptions& options = {});

/// Computes the mean of quantized i8 data, like TensorFlow Lite Micro's MEAN. `out` is also i8.
/// Reducing no elements gives `invalid_argument`. The result is unspecified if the sum, or the sum
/// times the ratio of the scales, overflows i32.
/// @options_before data_quantization
Error mean_quantized_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                         Quantization out_quantization, Output out,
                         const ReduceOptions& options = {});
Shape mean_quantized_shape(const TensorView& data, Quantization data_quantization,
                           Quantization out_quantization, const ReduceOptions& options = {});
ScratchSize mean_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                   Quantization out_quantization,
                                   const ReduceOptions& options = {});

/// Computes the sum of quantized i8 data, like TensorFlow Lite Micro's SUM. The other rules are
/// those of `mean_quantized_out`.
/// @options_before data_quantization
Error sum_quantized_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                        Quantization out_quantization, Output out,
                        const ReduceOptions& options = {});
Shape sum_quantized_shape(const TensorView& data, Quantization data_quantization,
                          Quantization out_quantization, const ReduceOptions& options = {});
ScratchSize sum_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                  Quantization out_quantization, const ReduceOptions& options = {});

}  // namespace pluck
