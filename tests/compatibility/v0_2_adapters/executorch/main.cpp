// SPDX-License-Identifier: Apache-2.0
// Uses all that release 0.2 added to the ExecuTorch adapter. Never edit this file.
#include <executorch/extension/tensor/tensor.h>
#include <executorch/runtime/platform/runtime.h>
#include <pluck/executorch.h>
#include <pluck/executorch_arithmetic.h>

#include <algorithm>
#include <cstring>
#include <initializer_list>
#include <vector>

namespace {

using namespace pluck::et;          // NOLINT(google-build-using-namespace)
using namespace pluck::et::native;  // NOLINT(google-build-using-namespace)
using executorch::extension::make_tensor_ptr;
using executorch::extension::zeros;
using executorch::runtime::Error;
using executorch::runtime::Kernel;
using std::optional;

using In = const EtTensor&;
using OptionalIn = const optional<EtTensor>&;
using Out = EtTensor&;
using Scalar = const EtScalar&;
using Int = std::int64_t;

// Compiles and links only if each function has this signature.
template <class Signature>
void have(std::initializer_list<Signature*> functions) {
  for (Signature* const volatile function : functions) ET_CHECK(function != nullptr);
}

void use_every_function() {
  have<Out(EtContext&, In, In, Scalar, Out)>({add_out, sub_out});
  have<Out(EtContext&, In, Scalar, Scalar, Out)>(
      {add_scalar_out, sub_scalar_out, rsub_scalar_out, hardtanh_out});
  have<Out(EtContext&, In, In, Out)>({mul_out, div_out, floor_divide_out, remainder_out,
                                      minimum_out, maximum_out, logical_and_out, logical_or_out});
  have<Out(EtContext&, In, Scalar, Out)>(
      {mul_scalar_out, div_scalar_out, remainder_scalar_out, pow_scalar_out, leaky_relu_out});
  have<Out(EtContext&, In, In, optional<std::string_view>, Out)>({div_mode_out});
  have<Out(EtContext&, In, Out)>({reciprocal_out, neg_out, abs_out, logical_not_out, floor_out,
                                  ceil_out, round_out, sqrt_out, rsqrt_out, exp_out, log_out,
                                  sigmoid_out, tanh_out, silu_out, hardswish_out, relu_out,
                                  max_all_out, min_all_out, any_all_out});
  have<Out(EtContext&, In, const optional<EtScalar>&, const optional<EtScalar>&, Out)>({clamp_out});
  have<Out(EtContext&, In, std::string_view, Out)>({gelu_out});
  have<Out(EtContext&, In, optional<EtInts>, bool, optional<EtDtype>, Out)>({sum_out, mean_out});
  have<Out(EtContext&, In, optional<EtDtype>, Out)>({mean_all_out, prod_all_out});
  have<Out(EtContext&, In, Int, bool, optional<EtDtype>, Out)>({prod_out});
  have<Out(EtContext&, In, EtInts, bool, Out)>({amax_out, amin_out});
  have<Out(EtContext&, In, Int, bool, Out)>({any_out, softmax_out, log_softmax_out});
  have<Out(EtContext&, In, optional<EtInts>, bool, Out)>({any_dims_out});
  have<EtTriple(EtContext&, In, EtInts, OptionalIn, OptionalIn, double, Out, Out, Out)>(
      {layer_norm_out});
  have<EtTriple(EtContext&, In, OptionalIn, OptionalIn, Int, Int, Int, Int, double, Out, Out, Out)>(
      {group_norm_out});
  have<EtTriple(EtContext&, In, OptionalIn, OptionalIn, In, In, double, double, Out, Out, Out)>(
      {batch_norm_out});
  have<Out(EtContext&, In, EtInts, EtInts, EtInts, bool, bool, optional<Int>, Out)>(
      {avg_pool2d_out});
  have<Out(EtContext&, In, EtInts, Out)>(
      {adaptive_avg_pool2d_out, repeat_out, reflection_pad1d_out, reflection_pad2d_out,
       reflection_pad3d_out, replication_pad1d_out, replication_pad2d_out, replication_pad3d_out});
  have<EtPair(EtContext&, In, EtInts, EtInts, EtInts, EtInts, bool, Out, Out)>(
      {max_pool2d_with_indices_out});
  have<Out(EtContext&, In, optional<EtInts>, optional<EtReals>, Out)>({upsample_nearest2d_out});
  have<Out(EtContext&, In, optional<EtInts>, bool, optional<EtReals>, Out)>(
      {upsample_bilinear2d_out});
  have<Out(EtContext&, EtTensors, Int, Out)>({cat_out, stack_out});
  have<Out(EtContext&, In, EtInts, Scalar, Out)>({constant_pad_nd_out});
  have<Out(EtContext&, In, double, Int, Int, Int, EtDtype, Out)>({quantize_per_tensor_out});
  have<Out(EtContext&, In, In, In, Int, Int, EtDtype, Out)>({quantize_per_tensor_tensor_args_out});
  have<Out(EtContext&, In, double, Int, Int, Int, EtDtype, optional<EtDtype>, Out)>(
      {dequantize_per_tensor_out});
  have<Out(EtContext&, In, In, In, Int, Int, EtDtype, optional<EtDtype>, Out)>(
      {dequantize_per_tensor_tensor_args_out});
  have<Out(EtContext&, In, In, OptionalIn, Int, Int, Int, EtDtype, optional<EtDtype>, Out)>(
      {dequantize_per_channel_out});
  have<Out(EtContext&, In, Scalar, bool, bool, optional<std::string_view>, OptionalIn, Out)>(
      {searchsorted_scalar_out});
  have<Out(EtContext&, Scalar, In, bool, bool, Out)>({bucketize_scalar_out});
}

bool lists(executorch::runtime::Span<const Kernel> table, const char* name) {
  return std::any_of(table.begin(), table.end(),
                     [name](const Kernel& kernel) { return std::strcmp(kernel.name_, name) == 0; });
}

void use_tables() {
  for (const char* name : {"aten::add.out",
                           "aten::add.Scalar_out",
                           "aten::sub.out",
                           "aten::sub.Scalar_out",
                           "aten::rsub.Scalar_out",
                           "aten::mul.out",
                           "aten::mul.Scalar_out",
                           "aten::div.out",
                           "aten::div.Scalar_out",
                           "aten::floor_divide.out",
                           "aten::remainder.Tensor_out",
                           "aten::remainder.Scalar_out",
                           "aten::minimum.out",
                           "aten::maximum.out",
                           "aten::logical_and.out",
                           "aten::logical_or.out",
                           "aten::div.out_mode",
                           "aten::pow.Tensor_Scalar_out",
                           "aten::reciprocal.out",
                           "aten::neg.out",
                           "aten::abs.out",
                           "aten::logical_not.out",
                           "aten::floor.out",
                           "aten::ceil.out",
                           "aten::round.out",
                           "aten::sqrt.out",
                           "aten::rsqrt.out",
                           "aten::exp.out",
                           "aten::log.out",
                           "aten::sigmoid.out",
                           "aten::tanh.out",
                           "aten::silu.out",
                           "aten::hardswish.out",
                           "aten::clamp.out",
                           "aten::hardtanh.out",
                           "aten::relu.out",
                           "aten::leaky_relu.out",
                           "aten::gelu.out",
                           "aten::sum.IntList_out",
                           "aten::mean.out",
                           "aten::mean.dtype_out",
                           "aten::prod.int_out",
                           "aten::prod.out",
                           "aten::amax.out",
                           "aten::amin.out",
                           "aten::max.unary_out",
                           "aten::min.unary_out",
                           "aten::any.out",
                           "aten::any.dims_out",
                           "aten::any.all_out",
                           "aten::_softmax.out",
                           "aten::_log_softmax.out",
                           "aten::native_layer_norm.out",
                           "aten::native_group_norm.out",
                           "aten::_native_batch_norm_legit_no_training.out",
                           "aten::avg_pool2d.out",
                           "aten::_adaptive_avg_pool2d.out",
                           "aten::max_pool2d_with_indices.out",
                           "aten::upsample_nearest2d.vec_out",
                           "aten::upsample_bilinear2d.vec_out",
                           "aten::cat.out",
                           "aten::stack.out",
                           "aten::repeat.out",
                           "aten::constant_pad_nd.out",
                           "aten::reflection_pad1d.out",
                           "aten::reflection_pad2d.out",
                           "aten::reflection_pad3d.out",
                           "aten::replication_pad1d.out",
                           "aten::replication_pad2d.out",
                           "aten::replication_pad3d.out",
                           "quantized_decomposed::quantize_per_tensor.out",
                           "quantized_decomposed::quantize_per_tensor.Tensor_out",
                           "quantized_decomposed::dequantize_per_tensor.out",
                           "quantized_decomposed::dequantize_per_tensor.Tensor_out",
                           "quantized_decomposed::dequantize_per_channel.out",
                           "aten::searchsorted.Scalar_out",
                           "aten::bucketize.Scalar_out"}) {
    ET_CHECK_MSG(lists(all_kernels(), name), "%s", name);
  }
  for (const Kernel& kernel : kernels()) ET_CHECK(lists(all_kernels(), kernel.name_));
  ET_CHECK(lists(kernels(), "aten::searchsorted.Scalar_out"));
  ET_CHECK(lists(kernels(), "aten::bucketize.Scalar_out"));
}

bool holds(In tensor, const std::vector<float>& values) {
  return std::equal(values.begin(), values.end(), tensor.const_data_ptr<float>());
}

void call_functions() {
  EtContext context;
  const auto row = make_tensor_ptr({1, 2}, std::vector<float>{1, 3});
  const auto out = zeros({1, 2});
  add_scalar_out(context, *row, 2, 1, *out);
  ET_CHECK(holds(*out, {3, 5}));

  const EtTensor parts[] = {*row, *out};
  const auto joined = zeros({2, 2});
  ET_CHECK(holds(cat_out(context, EtTensors(parts, 2), 0, *joined), {1, 3, 3, 5}));

  const Int length = 2;
  const auto mean = zeros({1, 1});
  const auto rstd = zeros({1, 1});
  const EtTriple norm =
      layer_norm_out(context, *row, EtInts(&length, 1), {}, {}, 1e-9, *out, *mean, *rstd);
  ET_CHECK(holds(std::get<1>(norm), {2}));

  const double scales[] = {1, 2};
  const auto image = make_tensor_ptr({1, 1, 1, 2}, std::vector<float>{1, 3});
  const auto wider = zeros({1, 1, 1, 4});
  ET_CHECK(
      holds(upsample_nearest2d_out(context, *image, {}, EtReals(scales, 2), *wider), {1, 1, 3, 3}));
  ET_CHECK(context.failure_state() == Error::Ok);

  add_out(context, *row, *joined, 1, *out);
  ET_CHECK(context.failure_state() == Error::InvalidArgument);
}

}  // namespace

int main() {
  executorch::runtime::runtime_init();
  use_every_function();
  use_tables();
  call_functions();
}
