// SPDX-License-Identifier: Apache-2.0
// Exponentials and logarithms of a `Vec<float>` or a `Scalar<float>`, for each instruction set:
//
//   exp_lanes(x)            e^x within 1e-6; a subnormal result may be 0
//   exp_of_negated(z)       e^-z likewise, but cheaper, for z in [0, kExpUnderflow] or a NaN
//   log_lanes(x)            ln x within 1e-6 of its size
//
// They cover the whole range of f32, and are faster than `decay` of exponential.h, which in return
// is monotonic and the same on every target.
#pragma once

#include "kernels/common/float_bits.h"
#include "platform/vector/float/float_ops.h"

namespace pluck::detail {

// Where `exp_of_negated` has become exactly 0.
inline constexpr float kExpUnderflow = 88;

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/activations/loops/exp_log.isa.h"
#include "platform/vector/each_isa.h"
