#include "kernels/elementwise/quantized/loops/scaler.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/prelu_scaled.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

constexpr QuantizedBinaryNames kDataAndSlope = {
    {"data", "slope"}, {"data_scale", "data_zero_point"}, {"slope_scale", "slope_zero_point"}};
constexpr QuantizedBinary kPrelu = {"prelu_quantized", PreparedKind::prelu, kI8, &kDataAndSlope};

// The multipliers are for the data, and for its product with the slope.
bool derive_prelu(Call& /*call*/, Dtype /*dtype*/, const BinaryQuantization& given,
                  BinaryScaling& scaling) {
  scaling.multipliers[0] = limited(ratio_multiplier(given.a.scale, given.out.scale), 8);
  scaling.multipliers[1] =
      limited(product_multiplier(given.a.scale, given.b.scale, given.out.scale), 8);
  return true;
}

void run_prelu(const KernelContext& ctx, const TensorView& a, const TensorView& b,
               const BinaryScaling& scaling, const Tensor& out) {
  PLUCK_FOR_ISA(ctx.isa(), map_prelu)(ctx, a, b, scaling, out);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error prelu_quantized_out(KernelContext& ctx, const TensorView& data, const TensorView& slope,
                          Quantization data_quantization, Quantization slope_quantization,
                          Quantization out_quantization, Output out) {
  return quantized_binary_out(ctx, kPrelu, data, slope,
                              {data_quantization, slope_quantization, out_quantization}, *out,
                              derive_prelu, run_prelu);
}

Shape prelu_quantized_shape(const TensorView& data, const TensorView& slope,
                            Quantization data_quantization, Quantization slope_quantization,
                            Quantization out_quantization) {
  return quantized_binary_shape(
      kPrelu, data, slope, {data_quantization, slope_quantization, out_quantization}, derive_prelu);
}

ScratchSize prelu_quantized_scratch(const TensorView& data, const TensorView& slope,
                                    Quantization data_quantization, Quantization slope_quantization,
                                    Quantization out_quantization) {
  return no_scratch(
      prelu_quantized_shape(data, slope, data_quantization, slope_quantization, out_quantization));
}

Error prelu_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization data_quantization,
                              Quantization slope_quantization, Quantization out_quantization,
                              PreparedPrelu& prepared) {
  return quantized_binary_prepare(ctx, kPrelu, dtype,
                                  {data_quantization, slope_quantization, out_quantization},
                                  prepared.words, derive_prelu);
}

Error prelu_quantized_run(KernelContext& ctx, const TensorView& data, const TensorView& slope,
                          const PreparedPrelu& prepared, Output out) {
  return quantized_binary_run(ctx, kPrelu, data, slope, prepared.words, *out, run_prelu);
}

}  // namespace pluck
