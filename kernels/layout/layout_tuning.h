// The thresholds and buffer sizes of the layout kernels.
#pragma once

#include "kernels/common/tuning.h"
#include "platform/target.h"

namespace pluck::detail::tuning {

// Lines of at most this many elements cost less when a block is copied along its other side.
inline constexpr std::ptrdiff_t kShortCopiedLine = 6;

// But from this many contiguous bytes on, a vector or two unaligned words move a line at once.
inline constexpr std::ptrdiff_t kLeastCopiedRun = 4;

// Without vectors, runs of up to this many elements do not repay a call of `copy_bytes` each.
inline constexpr std::ptrdiff_t kLongestUnrolledRun = 48;

// A block of fewer elements does not repay its set-up, and takes in a longer loop if there is one.
inline constexpr std::ptrdiff_t kLeastCopiedBlock = 64;

// Lines that share their cache lines are copied in strips of this many elements, which stay cached.
inline constexpr std::ptrdiff_t kCopyStrip = 256;

// Threads cut a block across its lines if it has this many, since a transpose needs long sides.
inline constexpr std::ptrdiff_t kLeastSplitLines = 256;

// Rows that lie a multiple of this apart share a few sets of the cache, and evict one another. A
// transpose passes them through a buffer on the stack, one for each side.
inline constexpr std::ptrdiff_t kCollidingRowStep = 1024;
inline constexpr std::ptrdiff_t kTransposeStageBytes = by_profile(0, 8192);

}  // namespace pluck::detail::tuning
