// Judging a scale and a zero point by TFLM's rules.
#pragma once

#include "kernels/elementwise/quantization_check.h"

namespace pluck::detail {

// `check_quantization` for i8, u8 or i16, whose zero point must be 0.
PLUCK_FAST_INLINE bool check_tflm_quantization(Call& call, Quantization quantization, Dtype dtype,
                                               Name scale, Name zero_point) {
  return check_scale(call, quantization.scale, scale) &&
         check_zero_point(call, quantization.zero_point, dtype == Dtype::i16 ? Dtype::i32 : dtype,
                          zero_point);
}

}  // namespace pluck::detail
