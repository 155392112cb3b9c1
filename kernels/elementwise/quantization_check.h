// Judging a scale and a zero point.
#pragma once

#include "kernels/common/float_bits.h"
#include "kernels/elementwise/loops/convert.h"
#include "runtime/call.h"

namespace pluck::detail {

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

}  // namespace pluck::detail
