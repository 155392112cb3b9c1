// SPDX-License-Identifier: Apache-2.0
// Checks of scales and zero points.
#pragma once

#include <pluck/quantize.h>

#include "kernels/common/float_bits.h"
#include "runtime/call.h"

namespace pluck::detail {

// The ends of the range of an integer dtype of 8 or 16 bits.
constexpr std::int32_t least_value(Dtype dtype) {
  return dtype == Dtype::i8 ? INT8_MIN : (dtype == Dtype::i16 ? INT16_MIN : 0);
}
constexpr std::int32_t greatest_value(Dtype dtype) {
  return least_value(dtype) + (dtype < Dtype::i16 ? UINT8_MAX : UINT16_MAX);
}

// Fails with `invalid_argument` unless `value` is positive, finite and not subnormal.
PLUCK_FAST_INLINE bool check_scale(Call& call, float value, Name name) {
  return PLUCK_LIKELY(is_scale(value)) || call.fail_real(Cause::not_a_scale, name, value);
}

// Fails with `invalid_argument` unless elements of `dtype` can have this zero point.
template <class Integer>
PLUCK_FAST_INLINE bool check_zero_point(Call& call, Integer zero_point, Dtype dtype, Name name) {
  if (zero_point == 0) return true;
  std::int32_t bound = 0;
  if (is_among(dtype, kShortIntegers)) {
    bound = zero_point < 0 ? least_value(dtype) : greatest_value(dtype);
    if (PLUCK_LIKELY(zero_point < 0 ? zero_point >= bound : zero_point <= bound)) return true;
  }
  return call.fail_wide(Error::invalid_argument, name, zero_point, bound);
}

// Checks both for elements of `dtype`. Floats must have the default.
inline bool check_quantization(Call& call, Quantization quantization, Dtype dtype,
                               Name scale = "scale", Name zero_point = "zero_point") {
  if (is_floating(dtype) && bits_of(quantization.scale) != kOneBits) {
    return call.fail_real(Cause::scale_of_floats, scale, quantization.scale);
  }
  return check_scale(call, quantization.scale, scale) &&
         check_zero_point(call, quantization.zero_point, dtype, zero_point);
}

// Likewise for i8, u8 or i16, by TFLM's rule that the zero point of i16 is 0.
PLUCK_FAST_INLINE bool check_tflm_quantization(Call& call, Quantization quantization, Dtype dtype,
                                               Name scale, Name zero_point) {
  if (!check_scale(call, quantization.scale, scale)) return false;
  const std::int32_t least = dtype == Dtype::i8 ? INT8_MIN : 0;
  const std::int32_t most = dtype == Dtype::i16 ? 0 : least + UINT8_MAX;
  const std::int32_t value = quantization.zero_point;
  return PLUCK_LIKELY(value >= least && value <= most) ||
         call.fail(Error::invalid_argument, zero_point, value, value < 0 ? least : most);
}

}  // namespace pluck::detail
