// Thresholds of the norms, each with its reason.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/vector/vector.h"

namespace pluck::detail::tuning {

// Whether the norms have more than one loop. Without an FPU, its calls outweigh any loop's cost.
inline constexpr bool kHasFastNorms = !kPreferSize && !PLUCK_THUMB1;

// Whether rows of f16 and bf16 get vector loops too, which triples their flash.
inline constexpr bool kHasHalfNormRows =
    kHasFastNorms && !kSmallMemory && baseline::kHasFloatVectors;

// The terms that a lane adds before their sum joins a compensated total, which keeps the error
// under 4e-6. Results do depend on this one.
inline constexpr std::ptrdiff_t kNormBlockTerms = 128;

// A row ends with a sum across lanes and a scalar root, so shorter ones take a lane each.
inline constexpr std::ptrdiff_t kShortestNormRow = kSuperscalar ? 16 : PLUCK_HAS_VECTORS ? 24 : 4;

// Fewer lines than this would leave lanes idle.
inline constexpr std::ptrdiff_t kFewestNormLanes = kSuperscalar ? 8 : 4;

// An element's cost for the split among threads, in bytes that a vector scan reads in that time.
inline constexpr std::ptrdiff_t kNormTermCost = 16;

}  // namespace pluck::detail::tuning
