// SPDX-License-Identifier: Apache-2.0
/// @file
/// Converts between floats and the integers of a quantized model.
///
/// `out` has the shape of `data`. These kernels need no scratch memory.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>

#include <cstdint>

namespace pluck {

/// The scale and zero point of a quantized tensor. A stored element q stands for
/// `(q - zero_point) * scale`, computed in f32. Values that break the rules below give
/// `invalid_argument`. If a kernel also accepts float data, that data must have the default
/// quantization: scale 1 and zero point 0.
struct Quantization {
  /// The size of one quantization step. It must be positive, finite and not subnormal.
  float scale = 1;
  /// The stored value that stands for 0. The tensor's dtype must be able to hold it.
  std::int32_t zero_point = 0;
};

inline namespace PLUCK_RANK_NAMESPACE {

/// Per-channel quantization: one scale and one zero point for each position along `axis`. It keeps
/// a copy of a view that is passed as a temporary. It refers to a view that is a variable, which
/// must then outlive it.
struct AxisQuantization {
  /// Both views must be 1-d and as long as the axis. Scales are f32. Zero points may have any
  /// integer dtype of up to 32 bits, and are all 0 if they are omitted.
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

/// How to round a number that is halfway between two integers.
enum class Rounding : std::uint8_t {
  half_even,  ///< To the even integer, as in ONNX and PyTorch.
  half_away,  ///< Away from zero, as in TensorFlow Lite Micro and TFLite's reference kernels.
};

/// Options for quantizing.
struct QuantizeOptions {
  /// How ties are rounded.
  Rounding rounding = Rounding::half_even;

  constexpr QuantizeOptions& set_rounding(Rounding value) {
    rounding = value;
    return *this;
  }
};

/// Quantizes floats, like ONNX QuantizeLinear. It computes `data / scale` in f32, rounds half to
/// even, adds the zero point, and saturates. NaN gives the zero point. `data` is f32, f16 or bf16,
/// and `out` is i8, u8, i16 or u16.
///
/// The shape and scratch queries cannot check the zero point, because they do not know the output's
/// dtype.
Error quantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                   Output out);
/// Quantizes floats as above, with the rounding that `options` selects.
Error quantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                   Output out, const QuantizeOptions& options);
Shape quantize_shape(const TensorView& data, Quantization quantization);
Shape quantize_shape(const TensorView& data, Quantization quantization,
                     const QuantizeOptions& options);
ScratchSize quantize_scratch(const TensorView& data, Quantization quantization);
ScratchSize quantize_scratch(const TensorView& data, Quantization quantization,
                             const QuantizeOptions& options);

/// Quantizes floats as `quantize_out` does, with a separate scale and zero point for each position
/// along an axis.
Error quantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                            const AxisQuantization& quantization, Output out);
/// Quantizes floats along an axis as above, with the rounding that `options` selects.
Error quantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                            const AxisQuantization& quantization, Output out,
                            const QuantizeOptions& options);
Shape quantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization);
Shape quantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization,
                              const QuantizeOptions& options);
ScratchSize quantize_per_axis_scratch(const TensorView& data, const AxisQuantization& quantization);
ScratchSize quantize_per_axis_scratch(const TensorView& data, const AxisQuantization& quantization,
                                      const QuantizeOptions& options);

/// Computes `(data - zero_point) * scale` in f32, like ONNX DequantizeLinear. `data` is i8, u8,
/// i16, u16 or i32. For i32, the zero point must be 0. `out` is f32, or f16 or bf16 rounded from
/// the f32 result.
Error dequantize_out(KernelContext& ctx, const TensorView& data, Quantization quantization,
                     Output out);
Shape dequantize_shape(const TensorView& data, Quantization quantization);
ScratchSize dequantize_scratch(const TensorView& data, Quantization quantization);

/// Dequantizes as `dequantize_out` does, with a separate scale and zero point for each position
/// along an axis.
Error dequantize_per_axis_out(KernelContext& ctx, const TensorView& data,
                              const AxisQuantization& quantization, Output out);
Shape dequantize_per_axis_shape(const TensorView& data, const AxisQuantization& quantization);
ScratchSize dequantize_per_axis_scratch(const TensorView& data,
                                        const AxisQuantization& quantization);

}  // namespace pluck
