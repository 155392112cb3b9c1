// SPDX-License-Identifier: Apache-2.0
// The arithmetic operators as plain functions, with the signatures that ExecuTorch generates from
// arithmetic.yaml.
//
// Each behaves as the PyTorch operator in its comment does, resizes its outputs and returns them.
// It supports only the dtypes and arguments in that comment, where "floats" are f32, f16 and bf16.
// Dtypes are not promoted, so the tensors must share one unless the comment says otherwise, and a
// scalar operand must be exact in an integer dtype, f16 or bf16. For any other call, a function
// logs the reason and calls `context.fail`. Only `all_kernels()` falls back to the kernels of
// ExecuTorch.
#pragma once

#include <pluck/executorch_ops.h>

namespace pluck::et {

/// An operator's lists of integers, of floats and of tensors.
using EtInts = executorch::aten::ArrayRef<std::int64_t>;
using EtReals = executorch::aten::ArrayRef<double>;
using EtTensors = executorch::aten::ArrayRef<EtTensor>;
/// The result of an operator with three outputs.
using EtTriple = std::tuple<EtTensor&, EtTensor&, EtTensor&>;

namespace native {

/// `aten::add.out`, for floats and integers. `alpha` must be 1.
EtTensor& add_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                  const EtScalar& alpha, EtTensor& out);
/// `aten::add.Scalar_out`, for floats and integers. `alpha` must be 1.
EtTensor& add_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         const EtScalar& alpha, EtTensor& out);
/// `aten::sub.out`, for floats and integers. `alpha` must be 1.
EtTensor& sub_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                  const EtScalar& alpha, EtTensor& out);
/// `aten::sub.Scalar_out`, for floats and integers. `alpha` must be 1.
EtTensor& sub_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         const EtScalar& alpha, EtTensor& out);
/// `aten::rsub.Scalar_out`, for floats and integers. `alpha` must be 1.
EtTensor& rsub_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                          const EtScalar& alpha, EtTensor& out);
/// `aten::mul.out`, for floats and integers.
EtTensor& mul_out(EtContext& context, const EtTensor& self, const EtTensor& other, EtTensor& out);
/// `aten::mul.Scalar_out`, for floats and integers.
EtTensor& mul_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         EtTensor& out);
/// `aten::div.out`, for floats.
EtTensor& div_out(EtContext& context, const EtTensor& self, const EtTensor& other, EtTensor& out);
/// `aten::div.Scalar_out`, for floats.
EtTensor& div_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         EtTensor& out);
/// `aten::floor_divide.out`, for integers.
EtTensor& floor_divide_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                           EtTensor& out);
/// `aten::remainder.Tensor_out`, for integers.
EtTensor& remainder_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                        EtTensor& out);
/// `aten::remainder.Scalar_out`, for integers.
EtTensor& remainder_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                               EtTensor& out);
/// `aten::minimum.out`, for floats and integers.
EtTensor& minimum_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                      EtTensor& out);
/// `aten::maximum.out`, for floats and integers.
EtTensor& maximum_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                      EtTensor& out);
/// `aten::logical_and.out`, for bool, u8 and i8.
EtTensor& logical_and_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                          EtTensor& out);
/// `aten::logical_or.out`, for bool, u8 and i8.
EtTensor& logical_or_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                         EtTensor& out);
/// `aten::div.out_mode`, for floats without a rounding mode, and for integers with "floor".
EtTensor& div_mode_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                       std::optional<std::string_view> rounding_mode, EtTensor& out);
/// `aten::pow.Tensor_Scalar_out`, for floats to the powers 2, 3, 0.5 and -0.5, and integers to the
/// powers 2 and 3.
EtTensor& pow_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& exponent,
                         EtTensor& out);
/// `aten::reciprocal.out`, for floats.
EtTensor& reciprocal_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::neg.out`, for floats and signed integers.
EtTensor& neg_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::abs.out`, for floats and signed integers.
EtTensor& abs_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::logical_not.out`, for bool, u8 and i8.
EtTensor& logical_not_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::floor.out`, for floats.
EtTensor& floor_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::ceil.out`, for floats.
EtTensor& ceil_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::round.out`, for floats.
EtTensor& round_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::sqrt.out`, for floats.
EtTensor& sqrt_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::rsqrt.out`, for floats.
EtTensor& rsqrt_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::exp.out`, for floats.
EtTensor& exp_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::log.out`, for floats.
EtTensor& log_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::sigmoid.out`, for floats.
EtTensor& sigmoid_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::tanh.out`, for floats.
EtTensor& tanh_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::silu.out`, for floats.
EtTensor& silu_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::hardswish.out`, for floats.
EtTensor& hardswish_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::clamp.out`, for floats and integers. The bounds must be in order and within the dtype.
EtTensor& clamp_out(EtContext& context, const EtTensor& self, const std::optional<EtScalar>& min,
                    const std::optional<EtScalar>& max, EtTensor& out);
/// `aten::hardtanh.out`, for floats and integers. The bounds must be in order and within the dtype.
EtTensor& hardtanh_out(EtContext& context, const EtTensor& self, const EtScalar& min,
                       const EtScalar& max, EtTensor& out);
/// `aten::relu.out`, for floats and integers.
EtTensor& relu_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::leaky_relu.out`, for floats.
EtTensor& leaky_relu_out(EtContext& context, const EtTensor& self, const EtScalar& negative_slope,
                         EtTensor& out);
/// `aten::gelu.out`, for floats. `approximate` is "none" or "tanh".
EtTensor& gelu_out(EtContext& context, const EtTensor& self, std::string_view approximate,
                   EtTensor& out);

/// `aten::sum.IntList_out`, for floats, and for integers and bool into any integer dtype.
EtTensor& sum_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim, bool keepdim,
                  std::optional<EtDtype> dtype, EtTensor& out);
/// `aten::mean.out`, for floats. There must be at least one term.
EtTensor& mean_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim,
                   bool keepdim, std::optional<EtDtype> dtype, EtTensor& out);
/// `aten::mean.dtype_out`, for floats. There must be at least one term.
EtTensor& mean_all_out(EtContext& context, const EtTensor& self, std::optional<EtDtype> dtype,
                       EtTensor& out);
/// `aten::prod.int_out`, for floats, and for integers and bool into any integer dtype.
EtTensor& prod_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
                   std::optional<EtDtype> dtype, EtTensor& out);
/// `aten::prod.out`, for floats, and for integers and bool into any integer dtype.
EtTensor& prod_all_out(EtContext& context, const EtTensor& self, std::optional<EtDtype> dtype,
                       EtTensor& out);
/// `aten::amax.out`, for any dtype.
EtTensor& amax_out(EtContext& context, const EtTensor& self, EtInts dim, bool keepdim,
                   EtTensor& out);
/// `aten::amin.out`, for any dtype.
EtTensor& amin_out(EtContext& context, const EtTensor& self, EtInts dim, bool keepdim,
                   EtTensor& out);
/// `aten::max.unary_out`, for any dtype.
EtTensor& max_all_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::min.unary_out`, for any dtype.
EtTensor& min_all_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::any.out`, for bool, u8 and i8.
EtTensor& any_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
                  EtTensor& out);
/// `aten::any.dims_out`, for bool, u8 and i8.
EtTensor& any_dims_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim,
                       bool keepdim, EtTensor& out);
/// `aten::any.all_out`, for bool, u8 and i8.
EtTensor& any_all_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// `aten::_softmax.out`, for f32. `half_to_float` must be false.
EtTensor& softmax_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                      bool half_to_float, EtTensor& out);
/// `aten::_log_softmax.out`, for floats. `half_to_float` must be false.
EtTensor& log_softmax_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          bool half_to_float, EtTensor& out);
/// `aten::native_layer_norm.out`, for f32 that is neither empty nor channels-last. `out` must not
/// be `input`.
EtTriple layer_norm_out(EtContext& context, const EtTensor& input, EtInts normalized_shape,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        double eps, EtTensor& out, EtTensor& mean, EtTensor& rstd);
/// `aten::native_group_norm.out`, for f32 that is neither empty nor channels-last. `out` must not
/// be `input`.
EtTriple group_norm_out(EtContext& context, const EtTensor& input,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        std::int64_t batch, std::int64_t channels, std::int64_t pixels,
                        std::int64_t groups, double eps, EtTensor& out, EtTensor& mean,
                        EtTensor& rstd);
/// `aten::_native_batch_norm_legit_no_training.out`, for f32. `mean` and `rstd` become empty.
EtTriple batch_norm_out(EtContext& context, const EtTensor& input,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        const EtTensor& running_mean, const EtTensor& running_var, double momentum,
                        double eps, EtTensor& out, EtTensor& mean, EtTensor& rstd);

/// `aten::avg_pool2d.out`, for floats. It supports neither `divisor_override`, nor padding with
/// `count_include_pad`.
EtTensor& avg_pool2d_out(EtContext& context, const EtTensor& self, EtInts kernel_size,
                         EtInts stride, EtInts padding, bool ceil_mode, bool count_include_pad,
                         std::optional<std::int64_t> divisor_override, EtTensor& out);
/// `aten::_adaptive_avg_pool2d.out`, for floats. The output's sizes must divide the input's.
EtTensor& adaptive_avg_pool2d_out(EtContext& context, const EtTensor& self, EtInts output_size,
                                  EtTensor& out);
/// `aten::max_pool2d_with_indices.out`, for f32 with i64 `indices`. `dilation` must be 1.
EtPair max_pool2d_with_indices_out(EtContext& context, const EtTensor& self, EtInts kernel_size,
                                   EtInts stride, EtInts padding, EtInts dilation, bool ceil_mode,
                                   EtTensor& out, EtTensor& indices);
/// `aten::upsample_nearest2d.vec_out`, for any dtype. `scale_factors` must give whole sizes.
EtTensor& upsample_nearest2d_out(EtContext& context, const EtTensor& input,
                                 std::optional<EtInts> output_size,
                                 std::optional<EtReals> scale_factors, EtTensor& out);
/// `aten::upsample_bilinear2d.vec_out`, for floats. `scale_factors` must give whole sizes.
EtTensor& upsample_bilinear2d_out(EtContext& context, const EtTensor& input,
                                  std::optional<EtInts> output_size, bool align_corners,
                                  std::optional<EtReals> scale_factors, EtTensor& out);

/// `aten::cat.out`, for any dtype.
EtTensor& cat_out(EtContext& context, EtTensors tensors, std::int64_t dim, EtTensor& out);
/// `aten::stack.out`, for any dtype.
EtTensor& stack_out(EtContext& context, EtTensors tensors, std::int64_t dim, EtTensor& out);
/// `aten::repeat.out`, for any dtype.
EtTensor& repeat_out(EtContext& context, const EtTensor& self, EtInts repeats, EtTensor& out);
/// `aten::constant_pad_nd.out`, for any dtype. Padding must not be negative.
EtTensor& constant_pad_nd_out(EtContext& context, const EtTensor& self, EtInts padding,
                              const EtScalar& value, EtTensor& out);
/// `aten::reflection_pad1d.out`, for any dtype. Padding must not be negative.
EtTensor& reflection_pad1d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out);
/// `aten::reflection_pad2d.out`, for any dtype. Padding must not be negative.
EtTensor& reflection_pad2d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out);
/// `aten::reflection_pad3d.out`, for any dtype. Padding must not be negative.
EtTensor& reflection_pad3d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out);
/// `aten::replication_pad1d.out`, for any dtype. Padding must not be negative.
EtTensor& replication_pad1d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out);
/// `aten::replication_pad2d.out`, for any dtype. Padding must not be negative.
EtTensor& replication_pad2d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out);
/// `aten::replication_pad3d.out`, for any dtype. Padding must not be negative.
EtTensor& replication_pad3d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out);

/// `quantized_decomposed::quantize_per_tensor.out`, from f32 to 8 or 16 bits in the same dim order.
EtTensor& quantize_per_tensor_out(EtContext& context, const EtTensor& input, double scale,
                                  std::int64_t zero_point, std::int64_t quant_min,
                                  std::int64_t quant_max, EtDtype dtype, EtTensor& out);
/// `quantized_decomposed::quantize_per_tensor.Tensor_out`: the same, with one f64 in `scale` and
/// one i64 in `zero_point`.
EtTensor& quantize_per_tensor_tensor_args_out(EtContext& context, const EtTensor& input,
                                              const EtTensor& scale, const EtTensor& zero_point,
                                              std::int64_t quant_min, std::int64_t quant_max,
                                              EtDtype dtype, EtTensor& out);
/// `quantized_decomposed::dequantize_per_tensor.out`, from 8, 16 or 32 bits to floats. i32 must
/// have no zero point.
EtTensor& dequantize_per_tensor_out(EtContext& context, const EtTensor& input, double scale,
                                    std::int64_t zero_point, std::int64_t quant_min,
                                    std::int64_t quant_max, EtDtype dtype,
                                    std::optional<EtDtype> out_dtype, EtTensor& out);
/// `quantized_decomposed::dequantize_per_tensor.Tensor_out`: the same, with one f64 in `scale` and
/// one i64 in `zero_point`.
EtTensor& dequantize_per_tensor_tensor_args_out(EtContext& context, const EtTensor& input,
                                                const EtTensor& scale, const EtTensor& zero_point,
                                                std::int64_t quant_min, std::int64_t quant_max,
                                                EtDtype dtype, std::optional<EtDtype> out_dtype,
                                                EtTensor& out);
/// `quantized_decomposed::dequantize_per_channel.out`, from 8, 16 or 32 bits to floats. i32 must
/// have no zero point.
EtTensor& dequantize_per_channel_out(EtContext& context, const EtTensor& input,
                                     const EtTensor& scales,
                                     const std::optional<EtTensor>& zero_points, std::int64_t axis,
                                     std::int64_t quant_min, std::int64_t quant_max, EtDtype dtype,
                                     std::optional<EtDtype> out_dtype, EtTensor& out);

}  // namespace native
}  // namespace pluck::et
