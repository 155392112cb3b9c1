// SPDX-License-Identifier: Apache-2.0
// The weighted sum of two numbers, plus a bias. The numbers and the weights are below 2^15, and a
// word holds two of them, the first in its low half.
#pragma once

#include "platform/compiler.h"

#if defined(PLUCK_USES_DSP)
#include "kernels/spatial/camera/loops/weighted_pair_dsp.h"
#else

namespace pluck::detail {

// A pair of every other byte, from bit kShift, which is 0 or 8.
template <int kShift>
PLUCK_ALWAYS_INLINE std::uint32_t even_bytes(std::uint32_t word) {
  return word >> kShift & 0x00FF00FF;
}

// The numbers are `a` and `b` without their low kShift bits.
template <int kShift>
PLUCK_ALWAYS_INLINE std::uint32_t weigh(std::uint32_t a, std::uint32_t b, std::uint32_t weights,
                                        std::uint32_t bias) {
  return (a >> kShift) * (weights & 0xFFFF) + (b >> kShift) * (weights >> 16) + bias;
}

PLUCK_ALWAYS_INLINE std::uint32_t weigh_pair(std::uint32_t pair, std::uint32_t weights,
                                             std::uint32_t bias) {
  return weigh<0>(pair & 0xFFFF, pair >> 16, weights, bias);
}

}  // namespace pluck::detail

#endif
