// The logistic function of one f32, and the exponential under it. Both are monotonic, and keep NaN.
#pragma once

#include "kernels/common/float_bits.h"
#include "kernels/elementwise/loops/exponential.h"

namespace pluck::detail {

inline float exponential(float x) {
  if (is_nan(x)) return x;
  return bits_of(x) < 0 ? decay(x) : 1 / decay(x);
}

inline float sigmoid(float x) { return 1 / (1 + exponential(-x)); }

}  // namespace pluck::detail
