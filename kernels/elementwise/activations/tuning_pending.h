// Thresholds and buffer sizes of the float functions. See kernels/common/tuning.h.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::tuning {

// The floats of a strided row that a costly function takes at once, enough to repay loading its
// constants. It is a multiple of every vector's lanes.
inline constexpr std::ptrdiff_t kFloatRunTile = kSuperscalar ? 64 : 16;

}  // namespace pluck::detail::tuning
