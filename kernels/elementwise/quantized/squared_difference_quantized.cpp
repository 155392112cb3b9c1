#include "kernels/common/float_bits.h"
#include "kernels/elementwise/quantized/loops/scaler.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/square_scaled.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

constexpr QuantizedBinary kSquaredDifference = {"squared_difference_quantized",
                                                PreparedKind::squared_difference, kI8};

// The second multiplier takes the square to the output's scale. TFLM shifts the inputs left by 7.
bool derive_square(Call& /*call*/, Dtype /*dtype*/, const BinaryQuantization& given,
                   BinaryScaling& scaling) {
  const float scale = align_inputs(given, ratio_multiplier, scaling);
  Multiplier& to_out = scaling.multipliers[1];
  to_out = product_multiplier(scale, scale, given.out.scale, 2 - 14);
  if (to_out.shift > 0) to_out = limited(to_out, 8);
  // TFLM's divisor is an f32, which may be infinite.
  if (bits_of(given.out.scale) >= power_of_two_bits(128 - 14)) to_out = {0, 0};
  return true;
}

void run_square(const KernelContext& ctx, const TensorView& a, const TensorView& b,
                const BinaryScaling& scaling, const Tensor& out) {
  PLUCK_FOR_ISA(ctx.isa(), map_square)(ctx, a, b, scaling, out);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error squared_difference_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       Quantization a_quantization, Quantization b_quantization,
                                       Quantization out_quantization, Output out) {
  return quantized_binary_out(ctx, kSquaredDifference, a, b,
                              {a_quantization, b_quantization, out_quantization}, *out,
                              derive_square, run_square);
}

Shape squared_difference_quantized_shape(const TensorView& a, const TensorView& b,
                                         Quantization a_quantization, Quantization b_quantization,
                                         Quantization out_quantization) {
  return quantized_binary_shape(kSquaredDifference, a, b,
                                {a_quantization, b_quantization, out_quantization}, derive_square);
}

ScratchSize squared_difference_quantized_scratch(const TensorView& a, const TensorView& b,
                                                 Quantization a_quantization,
                                                 Quantization b_quantization,
                                                 Quantization out_quantization) {
  return no_scratch(
      squared_difference_quantized_shape(a, b, a_quantization, b_quantization, out_quantization));
}

Error squared_difference_quantized_prepare(KernelContext& ctx, Dtype dtype,
                                           Quantization a_quantization, Quantization b_quantization,
                                           Quantization out_quantization,
                                           PreparedSquaredDifference& prepared) {
  return quantized_binary_prepare(ctx, kSquaredDifference, dtype,
                                  {a_quantization, b_quantization, out_quantization},
                                  prepared.words, derive_square);
}

Error squared_difference_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       const PreparedSquaredDifference& prepared, Output out) {
  return quantized_binary_run(ctx, kSquaredDifference, a, b, prepared.words, *out, run_square);
}

}  // namespace pluck
