// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/float_bits.h"
#include "kernels/common/tuning.h"
#include "kernels/elementwise/quantized/loops/scaled_loop.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/square_scaled.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

// Runs dense rows that each have one element of `b` as they are, where `map_pair` might spread that
// element. Returns false for any other call.
PLUCK_NOINLINE bool map_by_rows(const KernelContext& ctx, const Tensor& out, const TensorView& a,
                                const TensorView& b, MapLoop loop, const void* parameters) {
  MapBlock block;
  if (!as_one_block(ctx, out, {a, b}, block) || block.inner.step[2] != 0) return false;
  loop(block, parameters);
  return true;
}

struct Square : QuantizedBinary {
  static constexpr const char* kName = "squared_difference_quantized";
  static constexpr PreparedKind kKind = PreparedKind::squared_difference;

  PLUCK_ALWAYS_INLINE static void map_inputs(const KernelContext& ctx, const Tensor& out,
                                             const TensorView& a, const TensorView& b, MapLoop loop,
                                             const void* scaling) {
    const bool may_have_rows = !kPreferSize && b.count() <= out.count() / tuning::kLeastSquaredRow;
    if (!may_have_rows || !map_by_rows(ctx, out, a, b, loop, scaling))
      map_pair(ctx, out, a, b, loop, scaling);
  }

  // The second multiplier takes the square to the output's scale. TFLM shifts the inputs left by 7.
  static bool derive(Call& /*call*/, Dtype /*dtype*/, const BinaryQuantization& given,
                     BinaryScaling& scaling) {
    const float scale = align_inputs<ratio_multiplier>(given, scaling);
    Multiplier& to_out = scaling.multipliers[1];
    to_out = product_multiplier(scale, scale, given.out.scale, 2 - 14);
    if (to_out.shift > 0) to_out = limited(to_out, 8);
    // TFLM's divisor is an f32, which may be infinite.
    if (bits_of(given.out.scale) >= power_of_two_bits(128 - 14)) to_out = {0, 0};
    return true;
  }

  static MapLoop loop(Isa isa, Dtype /*dtype*/) {
    return is_built(Dtype::i8) ? PLUCK_FOR_ISA(isa, square_loop) : nullptr;
  }
};

}  // namespace
}  // namespace detail

using namespace detail;

Error squared_difference_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       Quantization a_quantization, Quantization b_quantization,
                                       Quantization out_quantization, Output out) {
  return QuantizedCall<Square>::out(ctx, a, b, {a_quantization, b_quantization, out_quantization},
                                    *out);
}

Shape squared_difference_quantized_shape(const TensorView& a, const TensorView& b,
                                         Quantization a_quantization, Quantization b_quantization,
                                         Quantization out_quantization) {
  return QuantizedCall<Square>::shape(a, b, {a_quantization, b_quantization, out_quantization});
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
  return QuantizedCall<Square>::prepare(
      ctx, dtype, {a_quantization, b_quantization, out_quantization}, prepared);
}

Error squared_difference_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                                       const PreparedSquaredDifference& prepared, Output out) {
  return QuantizedCall<Square>::run(ctx, a, b, prepared, *out);
}

}  // namespace pluck
