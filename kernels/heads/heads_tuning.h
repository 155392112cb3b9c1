// The thresholds and buffer sizes of the heads kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// The boxes, frames or maps whose argmax a head finds at once, with a word of stack for each. It
// spreads the set-up of the search, and fills whole vectors of bytes where lines lie side by side.
inline constexpr std::ptrdiff_t kHeadArgmaxTile = by_profile(32, 128);

// The labels that `classify` finds in a pass when it has only its least scratch, which is promised
// to be under 256 bytes: 8 for each, and 7 for alignment.
inline constexpr std::ptrdiff_t kClassifyLeastBatch = 31;

}  // namespace pluck::detail::tuning
