// C: between real numbers and the integers of a quantized model. The full contracts are in
// <pluck/quantize.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

/// An element q stands for `(q - zero_point) * scale`.
typedef struct pluck_quantization {
  float scale;
  int32_t zero_point;
} pluck_quantization;
/// What goes with floats.
#define PLUCK_QUANTIZATION_INIT \
  { 1, 0 }
#define PLUCK_QUANTIZATION(scale, zero_point) ((pluck_quantization){(scale), (zero_point)})

/// An f32 scale and an integer zero point for each position along `axis`.
typedef struct pluck_axis_quantization {
  int axis;
  const pluck_view* scales;
  /// Null if all are 0.
  const pluck_view* zero_points;
} pluck_axis_quantization;

/// `data / scale`, rounded half to even, plus the zero point, saturated.
pluck_error pluck_quantize_out(pluck_context* ctx, const pluck_view* data,
                               pluck_quantization quantization, pluck_tensor* out);
pluck_shape pluck_quantize_shape(const pluck_view* data, pluck_quantization quantization);
pluck_scratch_size pluck_quantize_scratch(const pluck_view* data, pluck_quantization quantization);

/// Likewise, along an axis.
pluck_error pluck_quantize_per_axis_out(pluck_context* ctx, const pluck_view* data,
                                        pluck_axis_quantization quantization, pluck_tensor* out);
pluck_shape pluck_quantize_per_axis_shape(const pluck_view* data,
                                          pluck_axis_quantization quantization);
pluck_scratch_size pluck_quantize_per_axis_scratch(const pluck_view* data,
                                                   pluck_axis_quantization quantization);

/// `(data - zero_point) * scale`.
pluck_error pluck_dequantize_out(pluck_context* ctx, const pluck_view* data,
                                 pluck_quantization quantization, pluck_tensor* out);
pluck_shape pluck_dequantize_shape(const pluck_view* data, pluck_quantization quantization);
pluck_scratch_size pluck_dequantize_scratch(const pluck_view* data,
                                            pluck_quantization quantization);

/// Likewise, along an axis.
pluck_error pluck_dequantize_per_axis_out(pluck_context* ctx, const pluck_view* data,
                                          pluck_axis_quantization quantization, pluck_tensor* out);
pluck_shape pluck_dequantize_per_axis_shape(const pluck_view* data,
                                            pluck_axis_quantization quantization);
pluck_scratch_size pluck_dequantize_per_axis_scratch(const pluck_view* data,
                                                     pluck_axis_quantization quantization);

#ifdef __cplusplus
}
#endif
