// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/quantized/loops/scaled_loop.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/prelu_scaled.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

struct Prelu : QuantizedBinary {
  static constexpr const char* kName = "prelu_quantized";
  static constexpr PreparedKind kKind = PreparedKind::prelu;
  static constexpr BinaryNames kInputs = {"data", "slope"};
  static constexpr QuantizationNames kNames = {"data_scale", "data_zero_point", "slope_scale",
                                               "slope_zero_point"};

  // The multipliers are for the data, and for its product with the slope.
  static bool derive(Call& /*call*/, Dtype /*dtype*/, const BinaryQuantization& given,
                     BinaryScaling& scaling) {
    scaling.multipliers[0] = limited(ratio_multiplier(given.a.scale, given.out.scale), 8);
    scaling.multipliers[1] =
        limited(product_multiplier(given.a.scale, given.b.scale, given.out.scale), 8);
    return true;
  }

  static MapLoop loop(Isa isa, Dtype /*dtype*/) {
    return is_built(Dtype::i8) ? PLUCK_FOR_ISA(isa, prelu_loop)() : nullptr;
  }
};

}  // namespace
}  // namespace detail

using namespace detail;

Error prelu_quantized_out(KernelContext& ctx, const TensorView& data, const TensorView& slope,
                          Quantization data_quantization, Quantization slope_quantization,
                          Quantization out_quantization, Output out) {
  return QuantizedCall<Prelu>::out(ctx, data, slope,
                                   {data_quantization, slope_quantization, out_quantization}, *out);
}

Shape prelu_quantized_shape(const TensorView& data, const TensorView& slope,
                            Quantization data_quantization, Quantization slope_quantization,
                            Quantization out_quantization) {
  return QuantizedCall<Prelu>::shape(data, slope,
                                     {data_quantization, slope_quantization, out_quantization});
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
  return QuantizedCall<Prelu>::prepare(
      ctx, dtype, {data_quantization, slope_quantization, out_quantization}, prepared);
}

Error prelu_quantized_run(KernelContext& ctx, const TensorView& data, const TensorView& slope,
                          const PreparedPrelu& prepared, Output out) {
  return QuantizedCall<Prelu>::run(ctx, data, slope, prepared, *out);
}

}  // namespace pluck
