// SPDX-License-Identifier: Apache-2.0
// The table of all the operators.
#include <pluck/executorch_arithmetic.h>

#include "integrations/executorch/indexing_operators.h"

namespace pluck::et {
namespace {

// The operators of arithmetic.yaml.
constexpr Operator kArithmeticOperators[] = {
    describe<native::adaptive_avg_pool2d_out>("aten::_adaptive_avg_pool2d.out"),
    describe<native::log_softmax_out>("aten::_log_softmax.out"),
    describe<native::batch_norm_out>("aten::_native_batch_norm_legit_no_training.out"),
    describe<native::softmax_out>("aten::_softmax.out"),
    describe<native::abs_out>("aten::abs.out"),
    describe<native::add_scalar_out>("aten::add.Scalar_out"),
    describe<native::add_out>("aten::add.out"),
    describe<native::amax_out>("aten::amax.out"),
    describe<native::amin_out>("aten::amin.out"),
    describe<native::any_all_out>("aten::any.all_out"),
    describe<native::any_dims_out>("aten::any.dims_out"),
    describe<native::any_out>("aten::any.out"),
    describe<native::avg_pool2d_out>("aten::avg_pool2d.out"),
    describe<native::cat_out>("aten::cat.out"),
    describe<native::ceil_out>("aten::ceil.out"),
    describe<native::clamp_out>("aten::clamp.out"),
    describe<native::constant_pad_nd_out>("aten::constant_pad_nd.out"),
    describe<native::div_scalar_out>("aten::div.Scalar_out"),
    describe<native::div_out>("aten::div.out"),
    describe<native::div_mode_out>("aten::div.out_mode"),
    describe<native::exp_out>("aten::exp.out"),
    describe<native::floor_out>("aten::floor.out"),
    describe<native::floor_divide_out>("aten::floor_divide.out"),
    describe<native::gelu_out>("aten::gelu.out"),
    describe<native::hardswish_out>("aten::hardswish.out"),
    describe<native::hardtanh_out>("aten::hardtanh.out"),
    describe<native::leaky_relu_out>("aten::leaky_relu.out"),
    describe<native::log_out>("aten::log.out"),
    describe<native::logical_and_out>("aten::logical_and.out"),
    describe<native::logical_not_out>("aten::logical_not.out"),
    describe<native::logical_or_out>("aten::logical_or.out"),
    describe<native::max_all_out>("aten::max.unary_out"),
    describe<native::max_pool2d_with_indices_out>("aten::max_pool2d_with_indices.out"),
    describe<native::maximum_out>("aten::maximum.out"),
    describe<native::mean_all_out>("aten::mean.dtype_out"),
    describe<native::mean_out>("aten::mean.out"),
    describe<native::min_all_out>("aten::min.unary_out"),
    describe<native::minimum_out>("aten::minimum.out"),
    describe<native::mul_scalar_out>("aten::mul.Scalar_out"),
    describe<native::mul_out>("aten::mul.out"),
    describe<native::group_norm_out>("aten::native_group_norm.out"),
    describe<native::layer_norm_out>("aten::native_layer_norm.out"),
    describe<native::neg_out>("aten::neg.out"),
    describe<native::pow_scalar_out>("aten::pow.Tensor_Scalar_out"),
    describe<native::prod_out>("aten::prod.int_out"),
    describe<native::prod_all_out>("aten::prod.out"),
    describe<native::reciprocal_out>("aten::reciprocal.out"),
    describe<native::reflection_pad1d_out>("aten::reflection_pad1d.out"),
    describe<native::reflection_pad2d_out>("aten::reflection_pad2d.out"),
    describe<native::reflection_pad3d_out>("aten::reflection_pad3d.out"),
    describe<native::relu_out>("aten::relu.out"),
    describe<native::remainder_scalar_out>("aten::remainder.Scalar_out"),
    describe<native::remainder_out>("aten::remainder.Tensor_out"),
    describe<native::repeat_out>("aten::repeat.out"),
    describe<native::replication_pad1d_out>("aten::replication_pad1d.out"),
    describe<native::replication_pad2d_out>("aten::replication_pad2d.out"),
    describe<native::replication_pad3d_out>("aten::replication_pad3d.out"),
    describe<native::round_out>("aten::round.out"),
    describe<native::rsqrt_out>("aten::rsqrt.out"),
    describe<native::rsub_scalar_out>("aten::rsub.Scalar_out"),
    describe<native::sigmoid_out>("aten::sigmoid.out"),
    describe<native::silu_out>("aten::silu.out"),
    describe<native::sqrt_out>("aten::sqrt.out"),
    describe<native::stack_out>("aten::stack.out"),
    describe<native::sub_scalar_out>("aten::sub.Scalar_out"),
    describe<native::sub_out>("aten::sub.out"),
    describe<native::sum_out>("aten::sum.IntList_out"),
    describe<native::tanh_out>("aten::tanh.out"),
    describe<native::upsample_bilinear2d_out>("aten::upsample_bilinear2d.vec_out"),
    describe<native::upsample_nearest2d_out>("aten::upsample_nearest2d.vec_out"),
    describe<native::dequantize_per_channel_out>(
        "quantized_decomposed::dequantize_per_channel.out"),
    describe<native::dequantize_per_tensor_tensor_args_out>(
        "quantized_decomposed::dequantize_per_tensor.Tensor_out"),
    describe<native::dequantize_per_tensor_out>("quantized_decomposed::dequantize_per_tensor.out"),
    describe<native::quantize_per_tensor_tensor_args_out>(
        "quantized_decomposed::quantize_per_tensor.Tensor_out"),
    describe<native::quantize_per_tensor_out>("quantized_decomposed::quantize_per_tensor.out"),
};

template <std::size_t kFirst, std::size_t kSecond>
constexpr auto joined(const std::array<Kernel, kFirst>& first,
                      const std::array<Kernel, kSecond>& second) {
  std::array<Kernel, kFirst + kSecond> both = {};
  for (std::size_t i = 0; i < both.size(); ++i)
    both[i] = i < kFirst ? first[i] : second[i - kFirst];
  return both;
}

}  // namespace

executorch::runtime::Span<const Kernel> all_kernels() {
  static constexpr auto kKernels = joined(box<kIndexingOperators, HandOver::when_lacking>(),
                                          box<kArithmeticOperators, HandOver::always>());
  return {kKernels.data(), kKernels.size()};
}

}  // namespace pluck::et
