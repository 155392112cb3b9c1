// Between real numbers and the integers of a quantized model. None of these kernels needs scratch.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstdint>

namespace pluck {

/// An element q stands for `(q - zero_point) * scale`, computed in f32. The scale is positive,
/// finite and not subnormal, and the element's dtype can hold the zero point; anything else gives
/// `invalid_argument`. Where a kernel also takes floats, they go with the default, `{}`.
struct Quantization {
  float scale = 1;
  std::int32_t zero_point = 0;
};

inline namespace PLUCK_RANK_NAMESPACE {

/// A scale and a zero point for each position along `axis`. It keeps a copy of a view that is given
/// as a temporary, and refers to one that has a name, which must then outlive it.
struct AxisQuantization {
  /// Both views are 1-d, and as long as the axis. Scales are f32; zero points are of any integer
  /// dtype of up to 32 bits, and are 0 if left out.
  AxisQuantization(int along, const TensorView& scale_list, OptionalInput zero_point_list = none)
      : axis(along), scales(&scale_list), zero_points(zero_point_list) {}
  AxisQuantization(int along, const TensorView&& scale_list, OptionalInput zero_point_list = none)
      : axis(along),
        scales(static_cast<const TensorView&&>(scale_list)),
        zero_points(zero_point_list) {}

  int axis;
  OptionalInput scales;
  OptionalInput zero_points;
};

}  // namespace PLUCK_RANK_NAMESPACE

/// Where a number halfway between two integers goes.
enum class Rounding : std::uint8_t {
  half_even,  ///< To the even one, as in ONNX and PyTorch.
  half_away,  ///< Away from zero, as in TensorFlow Lite Micro and TFLite's reference kernels.
};

struct QuantizeOptions {
  Rounding rounding = Rounding::half_even;

  constexpr QuantizeOptions& set_rounding(Rounding value) {
    rounding = value;
    return *this;
  }
};

/// `data / scale` in f32, rounded half to even, plus the zero point, saturated: ONNX
/// QuantizeLinear. A NaN gives the zero point. Data is f32, f16 or bf16; `out` is i8, u8, i16 or
/// u16. The queries cannot check a zero point, since they do not know that dtype.
Error quantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                   Output out);
/// Likewise, with a choice of rounding.
Error quantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                   Output out, const QuantizeOptions& options);
Shape quantize_shape(const TensorView& data, Quantization quantization);
Shape quantize_shape(const TensorView& data, Quantization quantization,
                     const QuantizeOptions& options);
ScratchSize quantize_scratch(const TensorView& data, Quantization quantization);
ScratchSize quantize_scratch(const TensorView& data, Quantization quantization,
                             const QuantizeOptions& options);

/// Likewise, along an axis.
Error quantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                            const AxisQuantization& quantization, Output out);
/// Likewise, with a choice of rounding.
Error quantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                            const AxisQuantization& quantization, Output out,
                            const QuantizeOptions& options);
Shape quantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization);
Shape quantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization,
                              const QuantizeOptions& options);
ScratchSize quantize_per_axis_scratch(const TensorView& data, const AxisQuantization& quantization);
ScratchSize quantize_per_axis_scratch(const TensorView& data, const AxisQuantization& quantization,
                                      const QuantizeOptions& options);

/// `(data - zero_point) * scale` in f32: ONNX DequantizeLinear. Data is i8, u8, i16, u16 or i32,
/// whose zero point must be 0; `out` is f32, or f16 or bf16 rounded from that.
Error dequantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                     Output out);
Shape dequantize_shape(const TensorView& data, Quantization quantization);
ScratchSize dequantize_scratch(const TensorView& data, Quantization quantization);

/// Likewise, along an axis.
Error dequantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                              const AxisQuantization& quantization, Output out);
Shape dequantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization);
ScratchSize dequantize_per_axis_scratch(const TensorView& data,
                                        const AxisQuantization& quantization);

}  // namespace pluck
