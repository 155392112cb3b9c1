// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/quantized/loops/scaled_loop.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/mul_scaled.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

struct Mul : QuantizedBinary {
  static constexpr const char* kName = "mul_quantized";
  static constexpr PreparedKind kKind = PreparedKind::mul;
  static constexpr bool kHasI16AndBounds = true;

  // The first multiplier takes the product to the output's scale.
  static bool derive(Call& /*call*/, Dtype dtype, const BinaryQuantization& given,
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

  static MapLoop loop(Isa isa, Dtype dtype) { return PLUCK_FOR_ISA(isa, product_loop)(dtype); }
};

}  // namespace
}  // namespace detail

using namespace detail;

Error mul_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options) {
  return QuantizedCall<Mul>::out(ctx, a, b, {a_quantization, b_quantization, out_quantization},
                                 *out, &options);
}

Shape mul_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options) {
  return QuantizedCall<Mul>::shape(a, b, {a_quantization, b_quantization, out_quantization},
                                   &options);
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
  return QuantizedCall<Mul>::prepare(ctx, dtype, {a_quantization, b_quantization, out_quantization},
                                     prepared, &options);
}

Error mul_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedMul& prepared, Output out) {
  return QuantizedCall<Mul>::run(ctx, a, b, prepared, *out);
}

}  // namespace pluck
