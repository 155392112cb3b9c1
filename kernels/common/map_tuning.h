// The thresholds and buffer sizes of the elementwise kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// Starting a row costs as much as about six elements, so `map` walks shorter ones the other way.
inline constexpr std::ptrdiff_t kShortMapRow = 6;
// `where` copies a row that has one mask byte, if it is long enough to pay for the call.
inline constexpr std::ptrdiff_t kLeastCopiedRow = 16;
// The f32 values between two steps of a conversion, on the stack. Softmax sums tile by tile, so
// this is the same in both profiles.
inline constexpr std::ptrdiff_t kF32Tile = 32;

}  // namespace pluck::detail::tuning
