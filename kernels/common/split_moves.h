// SPDX-License-Identifier: Apache-2.0
// Threads for the kernels that mostly move data.
#pragma once

#include "kernels/common/tuning.h"
#include "runtime/parallel.h"

namespace pluck::detail {

// The cores of a small part share one bus, so there these kernels save the stack instead.
inline constexpr bool kSplitsMoves = !tuning::kSmallMemory;

// `parallel_for`, where that pays.
template <auto kRun, class Job>
PLUCK_ALWAYS_INLINE void split_moves(const KernelContext& ctx, const Job& job, std::ptrdiff_t count,
                                     std::ptrdiff_t item_cost) {
  if constexpr (kSplitsMoves) {
    parallel_for<kRun>(ctx, job, count, item_cost);
  } else {
    (job.*kRun)(0, 0, count);
  }
}

}  // namespace pluck::detail
