// SPDX-License-Identifier: Apache-2.0
// `ClampIntegers`, for each instruction set: the functor of `clamp` and of fused activations.
#pragma once

#include "kernels/common/map_loop.h"

namespace pluck::detail {

// The bits of two elements. Those of f16 and bf16 are widened to f32.
struct ClampBounds {
  std::uint64_t low;
  std::uint64_t high;
};

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/clamp_integers.isa.h"
#include "platform/vector/each_isa.h"
