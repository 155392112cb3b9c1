#pragma once

#include <cstddef>

namespace pluck::detail::tuning {

// Up to so many tokens for each candidate, it is quicker to dequantize all logits and rank them at
// once, than to scan for each that beats the worst so far. <pluck/heads/sample.h> states it.
inline constexpr std::ptrdiff_t kDequantizedTokensPerCandidate = 64;

}  // namespace pluck::detail::tuning
