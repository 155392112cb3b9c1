// SPDX-License-Identifier: Apache-2.0
// The exponential of softmax and the decoders, without libm. It is monotonic, and the same on every
// target. The activation kernels use the faster one of exp_log.h, which is neither.
#pragma once

#include "kernels/common/float_bits.h"

namespace pluck::detail {

// e^-|x|, within 2e-7 + 1e-7 |x| relative; 0 from |x| = 66 on, and for NaN. It is exactly 1 at 0,
// and never rises with |x|, so a threshold can be moved through it exactly.
float decay(float x);

// e^x and the logistic function, by way of `decay`. Both are monotonic, and keep NaN.
inline float exponential(float x) {
  if (is_nan(x)) return x;
  return bits_of(x) < 0 ? decay(x) : 1 / decay(x);
}

inline float sigmoid(float x) { return 1 / (1 + exponential(-x)); }

// e^((x - peak) * factor), where x does not exceed the finite `peak`, and `factor` is positive and
// finite. A NaN gives 0.
float weight_of(float x, float peak, float factor);

// Below this factor, a difference of logits may overflow though its weight is not 0.
inline constexpr std::int32_t kLeastOrdinaryFactor = power_of_two_bits(-120);

// Whether `weight_of` is `decay((x - peak) * factor)`, even if vectors flush a subnormal
// difference.
inline bool is_ordinary_factor(float factor) {
  return bits_of(factor) >= kLeastOrdinaryFactor && bits_of(factor) <= power_of_two_bits(64);
}

}  // namespace pluck::detail
