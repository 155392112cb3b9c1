#include <pluck/c/quantize.h>
#include <pluck/quantize.h>

#include "kernels/bindings/c/quantization.h"

using namespace pluck;
using namespace pluck::detail;

static AxisQuantization from_c(pluck_axis_quantization given) {
  return {given.axis, checked(given.scales), convert<OptionalInput, true>(given.zero_points)};
}

pluck_error pluck_quantize_out(pluck_context* ctx, const pluck_view* data,
                               pluck_quantization quantization, pluck_tensor* out) {
  return run_kernel<quantize_out>(ctx, data, quantization, out);
}
pluck_shape pluck_quantize_shape(const pluck_view* data, pluck_quantization quantization) {
  return run_query<quantize_shape>(data, quantization);
}
pluck_scratch_size pluck_quantize_scratch(const pluck_view* data, pluck_quantization quantization) {
  return run_query<quantize_scratch>(data, quantization);
}

pluck_error pluck_quantize_per_axis_out(pluck_context* ctx, const pluck_view* data,
                                        pluck_axis_quantization quantization, pluck_tensor* out) {
  return run_kernel<quantize_per_axis_out>(ctx, data, quantization, out);
}
pluck_shape pluck_quantize_per_axis_shape(const pluck_view* data,
                                          pluck_axis_quantization quantization) {
  return run_query<quantize_per_axis_shape>(data, quantization);
}
pluck_scratch_size pluck_quantize_per_axis_scratch(const pluck_view* data,
                                                   pluck_axis_quantization quantization) {
  return run_query<quantize_per_axis_scratch>(data, quantization);
}

pluck_error pluck_dequantize_out(pluck_context* ctx, const pluck_view* data,
                                 pluck_quantization quantization, pluck_tensor* out) {
  return run_kernel<dequantize_out>(ctx, data, quantization, out);
}
pluck_shape pluck_dequantize_shape(const pluck_view* data, pluck_quantization quantization) {
  return run_query<dequantize_shape>(data, quantization);
}
pluck_scratch_size pluck_dequantize_scratch(const pluck_view* data,
                                            pluck_quantization quantization) {
  return run_query<dequantize_scratch>(data, quantization);
}

pluck_error pluck_dequantize_per_axis_out(pluck_context* ctx, const pluck_view* data,
                                          pluck_axis_quantization quantization, pluck_tensor* out) {
  return run_kernel<dequantize_per_axis_out>(ctx, data, quantization, out);
}
pluck_shape pluck_dequantize_per_axis_shape(const pluck_view* data,
                                            pluck_axis_quantization quantization) {
  return run_query<dequantize_per_axis_shape>(data, quantization);
}
pluck_scratch_size pluck_dequantize_per_axis_scratch(const pluck_view* data,
                                                     pluck_axis_quantization quantization) {
  return run_query<dequantize_per_axis_scratch>(data, quantization);
}
