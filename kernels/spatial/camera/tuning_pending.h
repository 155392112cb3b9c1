// The thresholds of `frame_to_tensor`.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::tuning {

// --- Camera frames ---

// Costs for the split among threads: of a result's pixel, and of a frame's that is averaged.
inline constexpr std::ptrdiff_t kFramePixelCost = 32;
inline constexpr std::ptrdiff_t kAveragedPixelCost = 8;

}  // namespace pluck::detail::tuning
