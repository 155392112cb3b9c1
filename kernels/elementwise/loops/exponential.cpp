// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/loops/exponential.h"

#include "platform/vector/scalar.h"

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/exponential.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

float decay(float x) { return baseline::decay_lanes(Scalar<float>(x)).raw; }

float weight_of(float x, float peak, float factor) {
  const bool is_ordinary = bits_of(factor) >= kLeastOrdinaryFactor;
  return decay(is_ordinary ? (x - peak) * factor : (x / 2 - peak / 2) * (2 * factor));
}

}  // namespace pluck::detail
