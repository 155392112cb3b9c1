// Thresholds of the quantized kernels.
#pragma once

#include <cstddef>

namespace pluck::detail::tuning {

// From this many bytes on, `requantize_out` gains by working out all 256 results first.
inline constexpr std::ptrdiff_t kLeastRequantizedByTable = 400;

}  // namespace pluck::detail::tuning
