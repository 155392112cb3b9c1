// SPDX-License-Identifier: Apache-2.0
#include <pluck/reductions.h>

#include "kernels/common/checks/data_roles.h"
#include "kernels/common/checks/quantization_checks.h"
#include "kernels/elementwise/quantized/loops/scaler.h"
#include "kernels/reduction/sums/loops/reducers.h"
#include "kernels/reduction/sums/reduce_op.h"
#include "platform/bit_scan.h"

namespace pluck::detail {

struct QuantizedSum : Reducer {
  QuantizedSum(Quantization data, Quantization out) : from(data), to(out) {}

  Quantization from;
  Quantization to;
  Multiplier multiplier;
  // The sum of as many zero points as there are terms.
  int32_t zero_sum;
};

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/reduction/sums/loops/requantize_sums.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck {
namespace detail {
namespace {

constexpr ReduceKind kOfBytes{kI8Data, true};

PLUCK_FAST_INLINE bool check_quantizations(Call& call, Quantization data, Quantization out) {
  return check_scale(call, data.scale, "data_scale") &&
         check_zero_point(call, data.zero_point, Dtype::i8, "data_zero_point") &&
         check_scale(call, out.scale, "out_scale") &&
         check_zero_point(call, out.zero_point, Dtype::i8, "out_zero_point");
}

// TFLM divides the fraction by the count, rounding down, after raising it by the count's bits.
Multiplier divided(Multiplier multiplier, std::ptrdiff_t count) {
  const auto divisor = static_cast<std::size_t>(count);
  const int spare_bits = leading_zeros(divisor);
  const int count_bits = kSizeBits - 1 - spare_bits;
  int bits = lesser(count_bits, lesser<int>(32, 31 + multiplier.shift));
  const int shift = multiplier.shift - bits;
  // Long division, by as many bits at a time as fit beside the remainder.
  std::size_t quotient = static_cast<std::size_t>(multiplier.fraction) / divisor;
  std::size_t remainder = static_cast<std::size_t>(multiplier.fraction) % divisor;
  while (bits != 0) {
    const int step = lesser(bits, spare_bits);
    remainder <<= step;
    quotient = (quotient << step) + remainder / divisor;
    remainder %= divisor;
    bits -= step;
  }
  return {static_cast<int32_t>(quotient), shift};
}

// Whether no sum of so many terms is too great for a `Requantizer`, nor its shifts too long.
bool suits_requantizer(Multiplier multiplier, std::ptrdiff_t terms) {
  return multiplier.shift >= -22 && multiplier.shift <= 15 &&
         terms <= std::ptrdiff_t{1} << (22 - greater<int32_t>(multiplier.shift, 0));
}

template <bool kIsMean>
bool prepare(Call& call, Reducer& reducer, Dtype /*dtype*/, std::ptrdiff_t terms) {
  auto& sum = static_cast<QuantizedSum&>(reducer);
  if (!check_quantizations(call, sum.from, sum.to)) return false;
  const Multiplier ratio = ratio_multiplier(sum.from.scale, sum.to.scale);
  sum.multiplier = kIsMean ? divided(ratio, terms) : ratio;
  sum.zero_sum = (Scalar(sum.from.zero_point) * static_cast<int32_t>(terms)).raw;
  const Isa isa = call.context().isa();
  sum.store = !kPreferSize && suits_requantizer(sum.multiplier, terms)
                  ? PLUCK_FOR_ISA(isa, store_requantized)
                  : baseline::store_rescaled;
  choose_i8_sum(sum, isa);
  return true;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error mean_quantized_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                         Quantization out_quantization, Output out, const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"mean_quantized", kOfBytes, prepare<true>};
  QuantizedSum reducer(data_quantization, out_quantization);
  return reduce_out(ctx, data, *out, options, kOp, exactly(Dtype::i8), reducer);
}

Shape mean_quantized_shape(const TensorView& data, Quantization data_quantization,
                           Quantization out_quantization, const ReduceOptions& options) {
  return sum_quantized_shape(data, data_quantization, out_quantization, options);
}

ScratchSize mean_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                   Quantization out_quantization, const ReduceOptions& options) {
  return no_scratch(mean_quantized_shape(data, data_quantization, out_quantization, options));
}

Error sum_quantized_out(KernelContext& ctx, const TensorView& data, Quantization data_quantization,
                        Quantization out_quantization, Output out, const ReduceOptions& options) {
  static constexpr ReduceOp kOp{"sum_quantized", kOfBytes, prepare<false>};
  QuantizedSum reducer(data_quantization, out_quantization);
  return reduce_out(ctx, data, *out, options, kOp, exactly(Dtype::i8), reducer);
}

Shape sum_quantized_shape(const TensorView& data, Quantization data_quantization,
                          Quantization out_quantization, const ReduceOptions& options) {
  Query query;
  check_quantizations(query.call(), data_quantization, out_quantization);
  return query.answer(reduced_shape(kOfBytes, data, options));
}

ScratchSize sum_quantized_scratch(const TensorView& data, Quantization data_quantization,
                                  Quantization out_quantization, const ReduceOptions& options) {
  return no_scratch(sum_quantized_shape(data, data_quantization, out_quantization, options));
}

}  // namespace pluck
