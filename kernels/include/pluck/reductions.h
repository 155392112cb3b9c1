// Reductions over any set of axes. Floats are f32, f16 and bf16; the last two are computed in f32
// and rounded once. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/quantize.h>

#include <optional>

namespace pluck {

inline namespace PLUCK_RANK_NAMESPACE {

struct ReduceOptions {
  /// The distinct axes to reduce, in any order. If it is absent, all are; if it is empty, none.
  std::optional<IntList> axes;
  /// Whether the reduced axes stay, with size 1.
  bool keepdims = false;

  constexpr ReduceOptions& set_axes(const IntList& value) {
    axes = std::optional<IntList>(value);
    return *this;
  }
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

/// The sum, which is 0 for no terms. Floats keep their dtype, and up to 2^20 of them have an error
/// of at most 2e-6 times the sum of their magnitudes. Integers and bools sum, wrapping, in the
/// dtype of `out`, which may be any integer dtype that is built, for data or for indices.
Error sum_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options = {});
Shape sum_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize sum_scratch(const TensorView& data, const ReduceOptions& options = {});

/// The product, which is 1 for no terms. Dtypes are those of `sum_out`. Floats have a relative
/// error of 1e-7 for each term, unless the product of some of the terms leaves the range of f32.
Error prod_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape prod_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize prod_scratch(const TensorView& data, const ReduceOptions& options = {});

/// The mean of floats. Its error is that of `sum_out`, over the count. No terms give
/// `invalid_argument`.
Error mean_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape mean_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize mean_scratch(const TensorView& data, const ReduceOptions& options = {});

/// The greatest element, of any dtype. As for `max_out`, a NaN wins, -0 equals +0, and the first of
/// tied elements gives its exact bits. No elements give `invalid_argument`.
Error amax_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape amax_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize amax_scratch(const TensorView& data, const ReduceOptions& options = {});

/// The least element, likewise.
Error amin_out(KernelContext& ctx, const TensorView& data, Output out,
               const ReduceOptions& options = {});
Shape amin_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize amin_scratch(const TensorView& data, const ReduceOptions& options = {});

/// 1 if any element of a mask is not zero, else 0. `data` and `out` are each bool, u8 or i8.
Error any_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options = {});
Shape any_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize any_scratch(const TensorView& data, const ReduceOptions& options = {});

/// 0 if any element of a mask is zero, else 1. Dtypes are those of `any_out`.
Error all_out(KernelContext& ctx, const TensorView& data, Output out,
              const ReduceOptions& options = {});
Shape all_shape(const TensorView& data, const ReduceOptions& options = {});
ScratchSize all_scratch(const TensorView& data, const ReduceOptions& options = {});

/// The mean of i8 values, as TFLM's MEAN. `out` is i8 too. No terms give `invalid_argument`. Where
/// the sum, or its product with the ratio of the scales, overflows i32, the result may be any
/// value.
/// @options_before data_quantization
Error mean_quantized_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                         Quantization out_quantization, Output out,
                         const ReduceOptions& options = {});
Shape mean_quantized_shape(const TensorView& data, Quantization data_quantization,
                           Quantization out_quantization, const ReduceOptions& options = {});
ScratchSize mean_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                   Quantization out_quantization,
                                   const ReduceOptions& options = {});

/// The sum of i8 values, as TFLM's SUM. The rest is as for `mean_quantized_out`.
/// @options_before data_quantization
Error sum_quantized_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                        Quantization out_quantization, Output out,
                        const ReduceOptions& options = {});
Shape sum_quantized_shape(const TensorView& data, Quantization data_quantization,
                          Quantization out_quantization, const ReduceOptions& options = {});
ScratchSize sum_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                  Quantization out_quantization, const ReduceOptions& options = {});

}  // namespace pluck
