// SPDX-License-Identifier: Apache-2.0
// What a quantized kernel with two inputs prepares from its attributes.
#pragma once

#include <pluck/quantized_arithmetic.h>

#include <utility>

#include "kernels/common/checks/quantization_checks.h"
#include "kernels/common/quantized/fixed_point.h"

namespace pluck::detail {

struct BinaryQuantization {
  Quantization a;
  Quantization b;
  Quantization out;
};

// The parameters of each of these kernels' loops, which may lie in the words of a prepared struct.
struct __attribute__((may_alias)) BinaryScaling {
  int32_t a_zero_point;
  int32_t b_zero_point;
  int32_t out_zero_point;
  // Whether the inputs change places. The zero points above already have.
  int32_t swaps_inputs;
  // Each kernel says what these are for.
  Multiplier multipliers[2];
  // Both are 0 if there is nothing to clamp. Otherwise `above_high` is 1 more than the bound.
  int32_t low;
  int32_t above_high;
};

PLUCK_ALWAYS_INLINE const BinaryScaling& scaling_at(const void* parameters) {
  return *static_cast<const BinaryScaling*>(parameters);
}

// What errors call the scales and zero points of the inputs.
struct QuantizationNames {
  Name a_scale;
  Name a_zero_point;
  Name b_scale;
  Name b_zero_point;
};

// Checks the scales and zero points, and sets all of `scaling` but the multipliers.
PLUCK_FAST_INLINE bool start_scaling(Call& call, Dtype dtype, const BinaryQuantization& given,
                                     const QuantizationNames& names, BinaryScaling& scaling) {
  scaling.a_zero_point = given.a.zero_point;
  scaling.b_zero_point = given.b.zero_point;
  scaling.out_zero_point = given.out.zero_point;
  scaling.swaps_inputs = scaling.low = scaling.above_high = 0;
  return check_tflm_quantization(call, given.a, dtype, names.a_scale, names.a_zero_point) &&
         check_tflm_quantization(call, given.b, dtype, names.b_scale, names.b_zero_point) &&
         check_tflm_quantization(call, given.out, dtype, "out_scale", "out_zero_point");
}

// Checks the bounds, and notes them if they are narrower than the dtype.
bool set_bounds(Call& call, Dtype dtype, const FusedClampOptions& options, BinaryScaling& scaling);

// Most activations change nothing that saturation would not, so the others get a pass of their own.
void clamp_fused(const KernelContext& ctx, int32_t low, int32_t high, const Tensor& out);

// For the kernels that bring both inputs to twice the greater scale, which is then a shift for one
// of them. Makes that one `a`, sets the first multiplier to that of `b`, and returns the scale.
template <Multiplier (*kRatio)(float dividend, float divisor, int exponent)>
PLUCK_ALWAYS_INLINE float align_inputs(const BinaryQuantization& given, BinaryScaling& scaling) {
  float greater_scale = given.a.scale;
  float lesser_scale = given.b.scale;
  if (bits_of(greater_scale) < bits_of(lesser_scale)) {
    std::swap(greater_scale, lesser_scale);
    std::swap(scaling.a_zero_point, scaling.b_zero_point);
    scaling.swaps_inputs = 1;
  }
  scaling.multipliers[0] = kRatio(lesser_scale, greater_scale, -1);
  return greater_scale;
}

}  // namespace pluck::detail
