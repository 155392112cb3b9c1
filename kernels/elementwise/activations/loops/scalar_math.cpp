// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/activations/loops/scalar_math.h"

#include "kernels/elementwise/activations/loops/exp_log.h"

namespace pluck::detail {

float scalar_exp(float x) { return baseline::exp_lanes(Scalar<float>(x)).raw; }

float scalar_sqrt(float x) { return vsqrt(Scalar<float>(x)).raw; }

}  // namespace pluck::detail
