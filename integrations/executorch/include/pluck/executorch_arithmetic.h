// The arithmetic operators as plain functions, with the signatures that ExecuTorch generates from
// arithmetic.yaml. They behave as those of <pluck/executorch_ops.h> do, but serve only the dtypes
// and arguments that docs/executorch.md lists.
#pragma once

#include <pluck/executorch_ops.h>

namespace pluck::et {

using EtInts = executorch::aten::ArrayRef<std::int64_t>;
using EtReals = executorch::aten::ArrayRef<double>;
using EtTensors = executorch::aten::ArrayRef<EtTensor>;
using EtTriple = std::tuple<EtTensor&, EtTensor&, EtTensor&>;

namespace native {

/// add.out
EtTensor& add_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                  const EtScalar& alpha, EtTensor& out);
/// add.Scalar_out
EtTensor& add_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         const EtScalar& alpha, EtTensor& out);
/// sub.out
EtTensor& sub_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                  const EtScalar& alpha, EtTensor& out);
/// sub.Scalar_out
EtTensor& sub_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         const EtScalar& alpha, EtTensor& out);
/// rsub.Scalar_out
EtTensor& rsub_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                          const EtScalar& alpha, EtTensor& out);
/// mul.out
EtTensor& mul_out(EtContext& context, const EtTensor& self, const EtTensor& other, EtTensor& out);
/// mul.Scalar_out
EtTensor& mul_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         EtTensor& out);
/// div.out
EtTensor& div_out(EtContext& context, const EtTensor& self, const EtTensor& other, EtTensor& out);
/// div.Scalar_out
EtTensor& div_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                         EtTensor& out);
/// floor_divide.out
EtTensor& floor_divide_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                           EtTensor& out);
/// remainder.Tensor_out
EtTensor& remainder_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                        EtTensor& out);
/// remainder.Scalar_out
EtTensor& remainder_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& other,
                               EtTensor& out);
/// minimum.out
EtTensor& minimum_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                      EtTensor& out);
/// maximum.out
EtTensor& maximum_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                      EtTensor& out);
/// logical_and.out
EtTensor& logical_and_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                          EtTensor& out);
/// logical_or.out
EtTensor& logical_or_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                         EtTensor& out);
/// div.out_mode
EtTensor& div_mode_out(EtContext& context, const EtTensor& self, const EtTensor& other,
                       std::optional<std::string_view> rounding_mode, EtTensor& out);
/// pow.Tensor_Scalar_out
EtTensor& pow_scalar_out(EtContext& context, const EtTensor& self, const EtScalar& exponent,
                         EtTensor& out);
/// reciprocal.out
EtTensor& reciprocal_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// neg.out
EtTensor& neg_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// abs.out
EtTensor& abs_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// logical_not.out
EtTensor& logical_not_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// floor.out
EtTensor& floor_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// ceil.out
EtTensor& ceil_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// round.out
EtTensor& round_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// sqrt.out
EtTensor& sqrt_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// rsqrt.out
EtTensor& rsqrt_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// exp.out
EtTensor& exp_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// log.out
EtTensor& log_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// sigmoid.out
EtTensor& sigmoid_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// tanh.out
EtTensor& tanh_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// silu.out
EtTensor& silu_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// hardswish.out
EtTensor& hardswish_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// clamp.out
EtTensor& clamp_out(EtContext& context, const EtTensor& self, const std::optional<EtScalar>& min,
                    const std::optional<EtScalar>& max, EtTensor& out);
/// hardtanh.out
EtTensor& hardtanh_out(EtContext& context, const EtTensor& self, const EtScalar& min,
                       const EtScalar& max, EtTensor& out);
/// relu.out
EtTensor& relu_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// leaky_relu.out
EtTensor& leaky_relu_out(EtContext& context, const EtTensor& self, const EtScalar& negative_slope,
                         EtTensor& out);
/// gelu.out
EtTensor& gelu_out(EtContext& context, const EtTensor& self, std::string_view approximate,
                   EtTensor& out);

/// sum.IntList_out
EtTensor& sum_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim, bool keepdim,
                  std::optional<EtDtype> dtype, EtTensor& out);
/// mean.out
EtTensor& mean_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim,
                   bool keepdim, std::optional<EtDtype> dtype, EtTensor& out);
/// mean.dtype_out
EtTensor& mean_all_out(EtContext& context, const EtTensor& self, std::optional<EtDtype> dtype,
                       EtTensor& out);
/// prod.int_out
EtTensor& prod_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
                   std::optional<EtDtype> dtype, EtTensor& out);
/// prod.out
EtTensor& prod_all_out(EtContext& context, const EtTensor& self, std::optional<EtDtype> dtype,
                       EtTensor& out);
/// amax.out
EtTensor& amax_out(EtContext& context, const EtTensor& self, EtInts dim, bool keepdim,
                   EtTensor& out);
/// amin.out
EtTensor& amin_out(EtContext& context, const EtTensor& self, EtInts dim, bool keepdim,
                   EtTensor& out);
/// max.unary_out
EtTensor& max_all_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// min.unary_out
EtTensor& min_all_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// any.out
EtTensor& any_out(EtContext& context, const EtTensor& self, std::int64_t dim, bool keepdim,
                  EtTensor& out);
/// any.dims_out
EtTensor& any_dims_out(EtContext& context, const EtTensor& self, std::optional<EtInts> dim,
                       bool keepdim, EtTensor& out);
/// any.all_out
EtTensor& any_all_out(EtContext& context, const EtTensor& self, EtTensor& out);
/// _softmax.out
EtTensor& softmax_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                      bool half_to_float, EtTensor& out);
/// _log_softmax.out
EtTensor& log_softmax_out(EtContext& context, const EtTensor& self, std::int64_t dim,
                          bool half_to_float, EtTensor& out);
/// native_layer_norm.out
EtTriple layer_norm_out(EtContext& context, const EtTensor& input, EtInts normalized_shape,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        double eps, EtTensor& out, EtTensor& mean, EtTensor& rstd);
/// native_group_norm.out
EtTriple group_norm_out(EtContext& context, const EtTensor& input,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        std::int64_t batch, std::int64_t channels, std::int64_t pixels,
                        std::int64_t groups, double eps, EtTensor& out, EtTensor& mean,
                        EtTensor& rstd);
/// _native_batch_norm_legit_no_training.out
EtTriple batch_norm_out(EtContext& context, const EtTensor& input,
                        const std::optional<EtTensor>& weight, const std::optional<EtTensor>& bias,
                        const EtTensor& running_mean, const EtTensor& running_var, double momentum,
                        double eps, EtTensor& out, EtTensor& mean, EtTensor& rstd);

/// avg_pool2d.out
EtTensor& avg_pool2d_out(EtContext& context, const EtTensor& self, EtInts kernel_size,
                         EtInts stride, EtInts padding, bool ceil_mode, bool count_include_pad,
                         std::optional<std::int64_t> divisor_override, EtTensor& out);
/// _adaptive_avg_pool2d.out
EtTensor& adaptive_avg_pool2d_out(EtContext& context, const EtTensor& self, EtInts output_size,
                                  EtTensor& out);
/// max_pool2d_with_indices.out
EtPair max_pool2d_out(EtContext& context, const EtTensor& self, EtInts kernel_size, EtInts stride,
                      EtInts padding, EtInts dilation, bool ceil_mode, EtTensor& out,
                      EtTensor& indices);
/// upsample_nearest2d.vec_out
EtTensor& upsample_nearest2d_out(EtContext& context, const EtTensor& input,
                                 std::optional<EtInts> output_size,
                                 std::optional<EtReals> scale_factors, EtTensor& out);
/// upsample_bilinear2d.vec_out
EtTensor& upsample_bilinear2d_out(EtContext& context, const EtTensor& input,
                                  std::optional<EtInts> output_size, bool align_corners,
                                  std::optional<EtReals> scale_factors, EtTensor& out);

/// cat.out
EtTensor& cat_out(EtContext& context, EtTensors tensors, std::int64_t dim, EtTensor& out);
/// stack.out
EtTensor& stack_out(EtContext& context, EtTensors tensors, std::int64_t dim, EtTensor& out);
/// repeat.out
EtTensor& repeat_out(EtContext& context, const EtTensor& self, EtInts repeats, EtTensor& out);
/// constant_pad_nd.out
EtTensor& constant_pad_out(EtContext& context, const EtTensor& self, EtInts padding,
                           const EtScalar& value, EtTensor& out);
/// reflection_pad1d.out
EtTensor& reflection_pad1d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out);
/// reflection_pad2d.out
EtTensor& reflection_pad2d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out);
/// reflection_pad3d.out
EtTensor& reflection_pad3d_out(EtContext& context, const EtTensor& self, EtInts padding,
                               EtTensor& out);
/// replication_pad1d.out
EtTensor& replication_pad1d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out);
/// replication_pad2d.out
EtTensor& replication_pad2d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out);
/// replication_pad3d.out
EtTensor& replication_pad3d_out(EtContext& context, const EtTensor& self, EtInts padding,
                                EtTensor& out);

/// quantized_decomposed::quantize_per_tensor.out
EtTensor& quantize_per_tensor_out(EtContext& context, const EtTensor& input, double scale,
                                  std::int64_t zero_point, std::int64_t quant_min,
                                  std::int64_t quant_max, EtDtype dtype, EtTensor& out);
/// quantized_decomposed::quantize_per_tensor.Tensor_out
EtTensor& quantize_by_tensors_out(EtContext& context, const EtTensor& input, const EtTensor& scale,
                                  const EtTensor& zero_point, std::int64_t quant_min,
                                  std::int64_t quant_max, EtDtype dtype, EtTensor& out);
/// quantized_decomposed::dequantize_per_tensor.out
EtTensor& dequantize_per_tensor_out(EtContext& context, const EtTensor& input, double scale,
                                    std::int64_t zero_point, std::int64_t quant_min,
                                    std::int64_t quant_max, EtDtype dtype,
                                    std::optional<EtDtype> out_dtype, EtTensor& out);
/// quantized_decomposed::dequantize_per_tensor.Tensor_out
EtTensor& dequantize_by_tensors_out(EtContext& context, const EtTensor& input,
                                    const EtTensor& scale, const EtTensor& zero_point,
                                    std::int64_t quant_min, std::int64_t quant_max, EtDtype dtype,
                                    std::optional<EtDtype> out_dtype, EtTensor& out);
/// quantized_decomposed::dequantize_per_channel.out
EtTensor& dequantize_per_channel_out(EtContext& context, const EtTensor& input,
                                     const EtTensor& scales,
                                     const std::optional<EtTensor>& zero_points, std::int64_t axis,
                                     std::int64_t quant_min, std::int64_t quant_max, EtDtype dtype,
                                     std::optional<EtDtype> out_dtype, EtTensor& out);

}  // namespace native
}  // namespace pluck::et
