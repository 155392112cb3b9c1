#pragma once

#include <cstddef>

namespace pluck::detail::tuning {

// Picked items up to this many bytes go by vectors in line. The C library copies longer ones
// better.
inline constexpr std::ptrdiff_t kLongestVectorItem = 512;

}  // namespace pluck::detail::tuning
