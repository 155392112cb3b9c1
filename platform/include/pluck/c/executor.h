// SPDX-License-Identifier: Apache-2.0
/// @file
/// The C interface through which kernels run work on your threads.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Runs numbered chunks of work, possibly in parallel. The type is opaque. Use
/// `pluck_executor_make` to create one for an RTOS's tasks, or get one from
/// `pluck_thread_pool_executor`.
typedef union pluck_executor {
  unsigned char opaque[4 * sizeof(void*)];
  void* alignment;
} pluck_executor;

/// Does the work of one chunk.
typedef void (*pluck_task)(void* closure, int chunk);

/// Must call `task(closure, c)` once for each c in [0, chunks), in any order and on any threads. It
/// must return only when all calls have finished and their writes are visible.
typedef void (*pluck_run_tasks)(void* self, int chunks, pluck_task task, void* closure);

/// Creates an executor that calls `run` with `self` as its first argument. `concurrency` is the
/// maximum number of chunks that a kernel requests at once, usually the number of threads. If `run`
/// is null, all work runs on the calling thread.
pluck_executor pluck_executor_make(pluck_run_tasks run, void* self, int concurrency);

/// Returns a copy of `executor` with a different threshold for using threads. `cost` is the
/// smallest amount of work that is worth waking a thread for, measured roughly in bytes scanned. A
/// call with less than twice this much work stays on the calling thread.
pluck_executor pluck_executor_with_min_chunk_cost(const pluck_executor* executor, ptrdiff_t cost);

#ifdef __cplusplus
}
#endif
