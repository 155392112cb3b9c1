// C: how kernels reach the caller's threads.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Runs numbered chunks of work, perhaps at once. Opaque: make one over an RTOS's tasks with
/// `pluck_executor_make`, or take one from `pluck_thread_pool_executor`.
typedef union pluck_executor {
  unsigned char opaque[4 * sizeof(void*)];
  void* alignment;
} pluck_executor;

typedef void (*pluck_task)(void* closure, int chunk);

/// Must call `task(closure, c)` once for each c in [0, chunks), in any order and on any threads,
/// and return when all have finished and their writes are visible.
typedef void (*pluck_run_tasks)(void* self, int chunks, pluck_task task, void* closure);

/// An executor that passes `self` to `run`, and asks it for at most `concurrency` chunks at once:
/// usually the number of threads. A null `run` is serial.
pluck_executor pluck_executor_make(pluck_run_tasks run, void* self, int concurrency);

/// A copy of `executor` with another threshold: the least work that pays for waking a thread, in
/// about the bytes that a chunk scans. Calls with less than twice this stay on the calling thread.
pluck_executor pluck_executor_with_min_chunk_cost(const pluck_executor* executor, ptrdiff_t cost);

#ifdef __cplusplus
}
#endif
