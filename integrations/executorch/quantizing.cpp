// SPDX-License-Identifier: Apache-2.0
// The operators of `quantized_decomposed` that convert between floats and integers.
#include <pluck/executorch_arithmetic.h>

#include "integrations/executorch/operator_call.h"

namespace pluck::et::native {
namespace {

// The floats that `quantize` keeps on the stack.
constexpr std::ptrdiff_t kPiece = PLUCK_MEMORY_PROFILE == PLUCK_MEMORY_SMALL ? 256 : 4096;

// Checks that `tensor` has the integer `dtype`, which holds [low, high]. Returns whether that is
// its whole range.
bool check_range(OperatorCall& call, const EtTensor& tensor, EtDtype dtype, std::int64_t low,
                 std::int64_t high) {
  const Dtype own = call.dtype_for(tensor.scalar_type());
  if (!call.require(dtype == tensor.scalar_type() && is_integer(own) && dtype_size(own) <= 4,
                    Error::invalid_dtype, "dtype", static_cast<std::int64_t>(own))) {
    return false;
  }
  const std::int64_t values = std::int64_t{1} << (8 * dtype_size(own));
  const std::int64_t least = is_signed_integer(own) ? -values / 2 : 0;
  const std::int64_t greatest = least + values - 1;
  call.require(low >= least && low <= high, Error::invalid_argument, "quant_min", low, least);
  call.require(high <= greatest, Error::invalid_argument, "quant_max", high, greatest);
  return low == least && high == greatest;
}

// The one element of a scale or a zero point.
template <class T>
T item(OperatorCall& call, const EtTensor& tensor, const char* name) {
  const TensorView view = call.view(tensor);
  const T* const value = view.data_as<T>();
  call.require(value != nullptr, Error::invalid_dtype, name,
               static_cast<std::int64_t>(view.dtype()));
  return call.require(view.count() == 1, Error::shape_mismatch, name, view.count(), 1) ? *value : 0;
}

// ExecuTorch multiplies by the scale's reciprocal, where `quantize_out` divides. Multiplying first
// gives its bytes.
void quantize(OperatorCall& call, const EtTensor& input, double scale, std::int64_t zero_point,
              std::int64_t low, std::int64_t high, EtDtype dtype, EtTensor& out) {
  const TensorView data = call.view(input);
  Tensor result = call.result(out, data.shape());
  const bool is_whole_range = check_range(call, out, dtype, low, high);
  call.require(data.ok() && result.ok(), Error::invalid_tensor, "input");
  call.serves(data.dtype() == Dtype::f32, "dtype");
  // Both are then dense in that order.
  call.serves(input.dim_order().equals(out.dim_order()), "dim order");
  if (!call.ctx().ok()) return;

  const float reciprocal = 1 / static_cast<float>(scale);
  const TensorView factor(&reciprocal, Shape());
  const TensorView from({data.data(), data.dtype()}, data.count());
  const Tensor to = Tensor::fixed({result.data(), result.dtype()}, data.count());
  float steps[kPiece];
  for (std::ptrdiff_t start = 0; call.ctx().ok() && start < data.count(); start += kPiece) {
    const std::ptrdiff_t count = std::min(kPiece, data.count() - start);
    Tensor piece = Tensor::fixed(steps, count);
    pluck::mul_out(call.ctx(), from.narrow(0, start, count), factor, piece);
    quantize_out(call.ctx(), piece, {1, saturate<std::int32_t>(zero_point)},
                 to.narrow(0, start, count));
  }
  if (!is_whole_range) {
    pluck::clamp_out(call.ctx(), result, result,
                     {static_cast<double>(low), static_cast<double>(high)});
  }
}

Tensor dequantized(OperatorCall& call, const TensorView& data, std::optional<EtDtype> out_dtype,
                   EtTensor& out) {
  call.require(!out_dtype || out_dtype == out.scalar_type(), Error::invalid_dtype, "out",
               static_cast<std::int64_t>(call.dtype_for(out.scalar_type())));
  return call.result(out, data.shape());
}

void dequantize(OperatorCall& call, const EtTensor& input, double scale, std::int64_t zero_point,
                std::optional<EtDtype> out_dtype, EtTensor& out) {
  const TensorView data = call.view(input);
  dequantize_out(call.ctx(), data, {static_cast<float>(scale), saturate<std::int32_t>(zero_point)},
                 dequantized(call, data, out_dtype, out));
}

}  // namespace

EtTensor& quantize_per_tensor_out(EtContext& context, const EtTensor& input, double scale,
                                  std::int64_t zero_point, std::int64_t quant_min,
                                  std::int64_t quant_max, EtDtype dtype, EtTensor& out) {
  OperatorCall call(context, "quantize_per_tensor");
  quantize(call, input, scale, zero_point, quant_min, quant_max, dtype, out);
  return out;
}

EtTensor& quantize_per_tensor_tensor_args_out(EtContext& context, const EtTensor& input,
                                              const EtTensor& scale, const EtTensor& zero_point,
                                              std::int64_t quant_min, std::int64_t quant_max,
                                              EtDtype dtype, EtTensor& out) {
  OperatorCall call(context, "quantize_per_tensor");
  quantize(call, input, item<double>(call, scale, "scale"),
           item<std::int64_t>(call, zero_point, "zero_point"), quant_min, quant_max, dtype, out);
  return out;
}

EtTensor& dequantize_per_tensor_out(EtContext& context, const EtTensor& input, double scale,
                                    std::int64_t zero_point, std::int64_t quant_min,
                                    std::int64_t quant_max, EtDtype dtype,
                                    std::optional<EtDtype> out_dtype, EtTensor& out) {
  OperatorCall call(context, "dequantize_per_tensor");
  check_range(call, input, dtype, quant_min, quant_max);
  dequantize(call, input, scale, zero_point, out_dtype, out);
  return out;
}

EtTensor& dequantize_per_tensor_tensor_args_out(EtContext& context, const EtTensor& input,
                                                const EtTensor& scale, const EtTensor& zero_point,
                                                std::int64_t quant_min, std::int64_t quant_max,
                                                EtDtype dtype, std::optional<EtDtype> out_dtype,
                                                EtTensor& out) {
  OperatorCall call(context, "dequantize_per_tensor");
  check_range(call, input, dtype, quant_min, quant_max);
  dequantize(call, input, item<double>(call, scale, "scale"),
             item<std::int64_t>(call, zero_point, "zero_point"), out_dtype, out);
  return out;
}

EtTensor& dequantize_per_channel_out(EtContext& context, const EtTensor& input,
                                     const EtTensor& scales,
                                     const std::optional<EtTensor>& zero_points, std::int64_t axis,
                                     std::int64_t quant_min, std::int64_t quant_max, EtDtype dtype,
                                     std::optional<EtDtype> out_dtype, EtTensor& out) {
  OperatorCall call(context, "dequantize_per_channel");
  check_range(call, input, dtype, quant_min, quant_max);
  const TensorView data = call.view(input);
  Slot slots[2];
  const TensorView factors = call.converted(scales, EtDtype::Float, slots[0]);
  const TensorView offsets =
      zero_points ? call.converted(*zero_points, EtDtype::Int, slots[1]) : TensorView();
  dequantize_per_axis_out(call.ctx(), data,
                          {saturate<int>(axis), factors, zero_points ? &offsets : nullptr},
                          dequantized(call, data, out_dtype, out));
  return out;
}

}  // namespace pluck::et::native
