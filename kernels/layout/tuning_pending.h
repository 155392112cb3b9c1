// Thresholds of the layout kernels, each with its reason.
#pragma once

#include "kernels/common/tuning.h"

namespace pluck::detail::tuning {

// Up to this many bytes, filling all of a padded tensor costs less than starting on each margin.
inline constexpr std::ptrdiff_t kLargestPrefilledPad = 2048;

}  // namespace pluck::detail::tuning
