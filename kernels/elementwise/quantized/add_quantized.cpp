// `add_quantized` and `sub_quantized`.
#include "kernels/elementwise/quantized/loops/scaler.h"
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

constexpr QuantizedBinary kAdd = {"add_quantized", PreparedKind::add, kI8OrI16};
constexpr QuantizedBinary kSub = {"sub_quantized", PreparedKind::sub, kI8OrI16};

// The second multiplier takes the sum to the output's scale.
template <bool kSubtracts>
bool derive_sum(Call& call, Dtype dtype, const BinaryQuantization& given, BinaryScaling& scaling) {
  constexpr auto kRatio = kSubtracts ? f32_ratio_multiplier : ratio_multiplier;
  const int headroom = dtype == Dtype::i8 ? kHeadroom<int8_t> : kHeadroom<int16_t>;
  const float scale = align_inputs(given, kRatio, scaling);
  const Multiplier to_out = kRatio(scale, given.out.scale, 1 - headroom);
  scaling.multipliers[1] = kSubtracts && scaling.swaps_inputs != 0 ? negated(to_out) : to_out;
  return to_out.shift <= 0 || call.fail_real(Cause::bad_real, "out_scale", given.out.scale);
}

template <bool kSubtracts>
void run_sum(const KernelContext& ctx, const TensorView& a, const TensorView& b,
             const BinaryScaling& scaling, const Tensor& out) {
  PLUCK_FOR_ISA(ctx.isa(), map_sum<kSubtracts>)(ctx, a, b, scaling, out);
  clamp_fused(ctx, scaling, out);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error add_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options) {
  return quantized_binary_out(ctx, kAdd, a, b,
                              {a_quantization, b_quantization, out_quantization, &options}, *out,
                              derive_sum<false>, run_sum<false>);
}

Shape add_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options) {
  return quantized_binary_shape(
      kAdd, a, b, {a_quantization, b_quantization, out_quantization, &options}, derive_sum<false>);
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
  return quantized_binary_prepare(ctx, kAdd, dtype,
                                  {a_quantization, b_quantization, out_quantization, &options},
                                  prepared.words, derive_sum<false>);
}

Error add_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedAdd& prepared, Output out) {
  return quantized_binary_run(ctx, kAdd, a, b, prepared.words, *out, run_sum<false>);
}

Error sub_quantized_out(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        Quantization a_quantization, Quantization b_quantization,
                        Quantization out_quantization, Output out,
                        const FusedClampOptions& options) {
  return quantized_binary_out(ctx, kSub, a, b,
                              {a_quantization, b_quantization, out_quantization, &options}, *out,
                              derive_sum<true>, run_sum<true>);
}

Shape sub_quantized_shape(const TensorView& a, const TensorView& b, Quantization a_quantization,
                          Quantization b_quantization, Quantization out_quantization,
                          const FusedClampOptions& options) {
  return quantized_binary_shape(
      kSub, a, b, {a_quantization, b_quantization, out_quantization, &options}, derive_sum<true>);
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
  return quantized_binary_prepare(ctx, kSub, dtype,
                                  {a_quantization, b_quantization, out_quantization, &options},
                                  prepared.words, derive_sum<true>);
}

Error sub_quantized_run(KernelContext& ctx, const TensorView& a, const TensorView& b,
                        const PreparedSub& prepared, Output out) {
  return quantized_binary_run(ctx, kSub, a, b, prepared.words, *out, run_sum<true>);
}

}  // namespace pluck
