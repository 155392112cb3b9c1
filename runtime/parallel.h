// SPDX-License-Identifier: Apache-2.0
// Splitting a kernel's work over the context's executor.
#pragma once

#include <pluck/context.h>

#include "platform/compiler.h"

namespace pluck::detail {

// The fewest items that are worth a chunk. `item_cost` is about the bytes that a vector scan would
// read in the time of one item. The context has an executor.
inline std::ptrdiff_t grain_for(const KernelContext& ctx, std::ptrdiff_t item_cost) {
  return (greater<std::ptrdiff_t>(ctx.executor()->min_chunk_cost, 1) - 1) /
             greater<std::ptrdiff_t>(item_cost, 1) +
         1;
}

// Whether `parallel_for` could make more than one chunk of this.
PLUCK_ALWAYS_INLINE bool worth_splitting(const KernelContext& ctx, std::ptrdiff_t count,
                                         std::ptrdiff_t item_cost) {
  return PLUCK_UNLIKELY(ctx.executor() != nullptr) && ctx.executor()->concurrency > 1 &&
         count / 2 >= grain_for(ctx, item_cost);
}

// Calls `(job.*kRun)(chunk, begin, end)` over [0, count), where count is positive, and returns the
// number of chunks. Without an executor it costs one test.
template <auto kRun, class Job>
PLUCK_ALWAYS_INLINE int parallel_for(const KernelContext& ctx, Job& job, std::ptrdiff_t count,
                                     std::ptrdiff_t item_cost) {
  if (PLUCK_LIKELY(ctx.executor() == nullptr)) {
    (job.*kRun)(0, 0, count);
    return 1;
  }
  const KernelContext::ChunkFunction run_chunk = [](void* closure, int chunk, std::ptrdiff_t begin,
                                                    std::ptrdiff_t end) {
    (static_cast<Job*>(closure)->*kRun)(chunk, begin, end);
  };
  return ctx.bulk_execute(count, grain_for(ctx, item_cost), run_chunk,
                          const_cast<void*>(static_cast<const void*>(&job)));
}

// The cost of an item made of `count` parts of `cost` each, without overflow.
PLUCK_ALWAYS_INLINE std::ptrdiff_t cost_of(std::ptrdiff_t count, std::ptrdiff_t cost) {
  return lesser<std::ptrdiff_t>(count, std::ptrdiff_t{1} << 22) * lesser<std::ptrdiff_t>(cost, 256);
}

}  // namespace pluck::detail
