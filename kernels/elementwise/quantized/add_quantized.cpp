// SPDX-License-Identifier: Apache-2.0
// `add_quantized` and `sub_quantized`.
#include "kernels/elementwise/quantized/loops/scaled_loop.h"
#include "kernels/elementwise/quantized/quantized_binary.h"

namespace pluck::detail {
namespace {

// The bits by which TFLM shifts both inputs left before it scales them.
template <class T>
constexpr int kHeadroom = sizeof(T) == 1 ? 20 : 15;

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/quantized/loops/add_scaled.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

template <bool kSubtracts>
struct Sum : QuantizedBinary {
  static constexpr const char* kName = kSubtracts ? "sub_quantized" : "add_quantized";
  static constexpr PreparedKind kKind = kSubtracts ? PreparedKind::sub : PreparedKind::add;
  static constexpr bool kHasI16AndBounds = true;

  // The second multiplier takes the sum to the output's scale.
  static bool derive(Call& call, Dtype dtype, const BinaryQuantization& given,
                     BinaryScaling& scaling) {
    constexpr auto kRatio = kSubtracts ? f32_ratio_multiplier : ratio_multiplier;
    const int headroom = dtype == Dtype::i8 ? kHeadroom<int8_t> : kHeadroom<int16_t>;
    const float scale = align_inputs<kRatio>(given, scaling);
    const Multiplier to_out = kRatio(scale, given.out.scale, 1 - headroom);
    scaling.multipliers[1] = kSubtracts && scaling.swaps_inputs != 0 ? negated(to_out) : to_out;
    return to_out.shift <= 0 || call.fail_real(Cause::bad_real, "out_scale", given.out.scale);
  }

  static MapLoop loop(Isa isa, Dtype dtype) {
    return PLUCK_FOR_ISA(isa, sum_loop<kSubtracts>)(dtype);
  }
};

using Add = Sum<false>;
using Sub = Sum<true>;

}  // namespace
}  // namespace detail

using namespace detail;

Error add_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options) {
  return QuantizedCall<Add>::out(ctx, a, b, {a_quantization, b_quantization, out_quantization},
                                 *out, &options);
}

Shape add_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options) {
  return QuantizedCall<Add>::shape(a, b, {a_quantization, b_quantization, out_quantization},
                                   &options);
}

ScratchSize add_quantized_scratch(const TensorView& a, const TensorView& b,
                                  Quantization a_quantization, Quantization b_quantization,
                                  Quantization out_quantization, const FusedClampOptions& options) {
  return no_scratch(
      add_quantized_shape(a, b, a_quantization, b_quantization, out_quantization, options));
}

Error add_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedAdd& prepared, const FusedClampOptions& options) {
  return QuantizedCall<Add>::prepare(ctx, dtype, {a_quantization, b_quantization, out_quantization},
                                     prepared, &options);
}

Error add_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedAdd& prepared, Output out) {
  return QuantizedCall<Add>::run(ctx, a, b, prepared, *out);
}

Error sub_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options) {
  return QuantizedCall<Sub>::out(ctx, a, b, {a_quantization, b_quantization, out_quantization},
                                 *out, &options);
}

Shape sub_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options) {
  return QuantizedCall<Sub>::shape(a, b, {a_quantization, b_quantization, out_quantization},
                                   &options);
}

ScratchSize sub_quantized_scratch(const TensorView& a, const TensorView& b,
                                  Quantization a_quantization, Quantization b_quantization,
                                  Quantization out_quantization, const FusedClampOptions& options) {
  return no_scratch(
      sub_quantized_shape(a, b, a_quantization, b_quantization, out_quantization, options));
}

Error sub_quantized_prepare(KernelContext& ctx, Dtype dtype, Quantization a_quantization,
                            Quantization b_quantization, Quantization out_quantization,
                            PreparedSub& prepared, const FusedClampOptions& options) {
  return QuantizedCall<Sub>::prepare(ctx, dtype, {a_quantization, b_quantization, out_quantization},
                                     prepared, &options);
}

Error sub_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedSub& prepared, Output out) {
  return QuantizedCall<Sub>::run(ctx, a, b, prepared, *out);
}

}  // namespace pluck
