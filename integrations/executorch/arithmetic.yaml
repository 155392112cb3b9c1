# The arithmetic operators for ExecuTorch's selective build. They serve fewer dtypes and arguments
# than the portable ones that they replace: see docs/executorch.md.

- op: _adaptive_avg_pool2d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::adaptive_avg_pool2d_out

- op: _log_softmax.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::log_softmax_out

- op: _native_batch_norm_legit_no_training.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::batch_norm_out

- op: _softmax.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::softmax_out

- op: abs.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::abs_out

- op: add.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::add_scalar_out

- op: add.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::add_out

- op: amax.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::amax_out

- op: amin.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::amin_out

- op: any.all_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::any_all_out

- op: any.dims_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::any_dims_out

- op: any.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::any_out

- op: avg_pool2d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::avg_pool2d_out

- op: cat.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::cat_out

- op: ceil.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::ceil_out

- op: clamp.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::clamp_out

- op: constant_pad_nd.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::constant_pad_nd_out

- op: div.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::div_scalar_out

- op: div.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::div_out

- op: div.out_mode
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::div_mode_out

- op: exp.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::exp_out

- op: floor.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::floor_out

- op: floor_divide.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::floor_divide_out

- op: gelu.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::gelu_out

- op: hardswish.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::hardswish_out

- op: hardtanh.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::hardtanh_out

- op: leaky_relu.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::leaky_relu_out

- op: log.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::log_out

- op: logical_and.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::logical_and_out

- op: logical_not.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::logical_not_out

- op: logical_or.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::logical_or_out

- op: max.unary_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::max_all_out

- op: max_pool2d_with_indices.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::max_pool2d_with_indices_out

- op: maximum.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::maximum_out

- op: mean.dtype_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::mean_all_out

- op: mean.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::mean_out

- op: min.unary_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::min_all_out

- op: minimum.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::minimum_out

- op: mul.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::mul_scalar_out

- op: mul.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::mul_out

- op: native_group_norm.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::group_norm_out

- op: native_layer_norm.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::layer_norm_out

- op: neg.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::neg_out

- op: pow.Tensor_Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::pow_scalar_out

- op: prod.int_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::prod_out

- op: prod.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::prod_all_out

- op: reciprocal.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::reciprocal_out

- op: reflection_pad1d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::reflection_pad1d_out

- op: reflection_pad2d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::reflection_pad2d_out

- op: reflection_pad3d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::reflection_pad3d_out

- op: relu.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::relu_out

- op: remainder.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::remainder_scalar_out

- op: remainder.Tensor_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::remainder_out

- op: repeat.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::repeat_out

- op: replication_pad1d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::replication_pad1d_out

- op: replication_pad2d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::replication_pad2d_out

- op: replication_pad3d.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::replication_pad3d_out

- op: round.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::round_out

- op: rsqrt.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::rsqrt_out

- op: rsub.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::rsub_scalar_out

- op: sigmoid.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::sigmoid_out

- op: silu.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::silu_out

- op: sqrt.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::sqrt_out

- op: stack.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::stack_out

- op: sub.Scalar_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::sub_scalar_out

- op: sub.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::sub_out

- op: sum.IntList_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::sum_out

- op: tanh.out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::tanh_out

- op: upsample_bilinear2d.vec_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::upsample_bilinear2d_out

- op: upsample_nearest2d.vec_out
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::upsample_nearest2d_out

- func: quantized_decomposed::dequantize_per_channel.out(Tensor input, Tensor scales, Tensor? zero_points, int axis, int quant_min, int quant_max, ScalarType dtype, *, ScalarType? out_dtype=None, Tensor(a!) out) -> Tensor(a!)
  variants: function
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::dequantize_per_channel_out

- func: quantized_decomposed::dequantize_per_tensor.Tensor_out(Tensor input, Tensor scale, Tensor zero_point, int quant_min, int quant_max, ScalarType dtype, *, ScalarType? out_dtype=None, Tensor(a!) out) -> Tensor(a!)
  variants: function
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::dequantize_per_tensor_tensor_args_out

- func: quantized_decomposed::dequantize_per_tensor.out(Tensor input, float scale, int zero_point, int quant_min, int quant_max, ScalarType dtype, *, ScalarType? out_dtype=None, Tensor(a!) out) -> Tensor(a!)
  variants: function
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::dequantize_per_tensor_out

- func: quantized_decomposed::quantize_per_tensor.Tensor_out(Tensor input, Tensor scale, Tensor zero_point, int quant_min, int quant_max, ScalarType dtype, *, Tensor(a!) out) -> Tensor(a!)
  variants: function
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::quantize_per_tensor_tensor_args_out

- func: quantized_decomposed::quantize_per_tensor.out(Tensor input, float scale, int zero_point, int quant_min, int quant_max, ScalarType dtype, *, Tensor(a!) out) -> Tensor(a!)
  variants: function
  kernels:
    - arg_meta: null
      kernel_name: pluck::et::quantize_per_tensor_out
