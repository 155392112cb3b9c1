// Judging a scale and a zero point by TFLM's rules.
#pragma once

#include "kernels/elementwise/quantization_check.h"

namespace pluck::detail {

// `check_quantization` for i8, u8 or i16, whose zero point must be 0.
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
