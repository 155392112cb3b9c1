#include "kernels/elementwise/quantized/loops/scaler.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/mul_scaled.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

constexpr QuantizedBinary kMul = {"mul_quantized", PreparedKind::mul, kI8OrI16};

// The first multiplier takes the product to the output's scale.
bool derive_product(Call& /*call*/, Dtype dtype, const BinaryQuantization& given,
                    BinaryScaling& scaling) {
  Multiplier& to_out = scaling.multipliers[0];
  to_out = product_multiplier(given.a.scale, given.b.scale, given.out.scale);
  if (dtype == Dtype::i8 || to_out.shift > 0) {
    to_out = limited(to_out, dtype == Dtype::i8 ? 8 : 16);
    return true;
  }
  // Rounding the square of -32768 would overflow. With either multiplier, that alone gives 1.
  if (to_out.shift == -31 && to_out.fraction == INT32_MAX) to_out = {1 << 30, -30};
  to_out = negated(to_out);
  return true;
}

void run_product(const KernelContext& ctx, const TensorView& a, const TensorView& b,
                 const BinaryScaling& scaling, const Tensor& out) {
  PLUCK_FOR_ISA(ctx.isa(), map_product)(ctx, a, b, scaling, out);
  clamp_fused(ctx, scaling, out);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error mul_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options) {
  return quantized_binary_out(ctx, kMul, a, b,
                              {a_quantization, b_quantization, out_quantization, &options}, *out,
                              derive_product, run_product);
}

Shape mul_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options) {
  return quantized_binary_shape(
      kMul, a, b, {a_quantization, b_quantization, out_quantization, &options}, derive_product);
}

ScratchSize mul_quantized_scratch(const TensorView& a, const TensorView& b,
                                  Quantization a_quantization, Quantization b_quantization,
                                  Quantization out_quantization, const FusedClampOptions& options) {
  return no_scratch(
      mul_quantized_shape(a, b, a_quantization, b_quantization, out_quantization, options));
}

Error mul_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedMul& prepared, const FusedClampOptions& options) {
  return quantized_binary_prepare(ctx, kMul, dtype,
                                  {a_quantization, b_quantization, out_quantization, &options},
                                  prepared.words, derive_product);
}

Error mul_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedMul& prepared, Output out) {
  return quantized_binary_run(ctx, kMul, a, b, prepared.words, *out, run_product);
}

}  // namespace pluck
