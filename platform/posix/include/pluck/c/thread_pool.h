// SPDX-License-Identifier: Apache-2.0
/// @file
/// A thread pool for C programs on POSIX systems, in the separate library `pluck::thread_pool`.
///
/// `<pluck/thread_pool.h>` describes its behavior in full.
#pragma once

#include <pluck/c/executor.h>
#include <pluck/c/options.h>
#include <pthread.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// All the state of a pool. The type is opaque, and the object must not be moved between start and
/// stop.
typedef union pluck_thread_pool {
  unsigned char
      opaque[128 + 2 * (sizeof(pthread_mutex_t) + sizeof(pthread_cond_t)) + 64 * sizeof(pthread_t)];
  int64_t alignment;
} pluck_thread_pool;

/// Options for `pluck_thread_pool_start`.
typedef struct pluck_thread_pool_options {
  /// Memory that is divided among the workers for their stacks. If it is null, the system allocates
  /// the stacks.
  void* stacks;
  /// The size of `stacks`. `pluck_thread_pool_stack_bytes` returns the minimum.
  size_t stack_bytes;
  /// How long an idle thread spins before it sleeps.
  int spin_microseconds;
  /// See `pluck_executor_with_min_chunk_cost`.
  ptrdiff_t min_chunk_cost;
} pluck_thread_pool_options;
/// Sets the named fields, and gives the others their defaults. See `<pluck/c/options.h>`.
#define PLUCK_THREAD_POOL_OPTIONS(...) PLUCK_DETAIL_OPTIONS(thread_pool_options, __VA_ARGS__)
/// An initializer that gives every field its default.
#define PLUCK_THREAD_POOL_OPTIONS_INIT \
  { NULL, 0, 100, 262144 }

/// Returns the minimum `stack_bytes` with which a pool of `threads` threads can run any kernel, or
/// 0 if that pool has no workers.
size_t pluck_thread_pool_stack_bytes(int threads);

/// Starts `threads - 1` workers in `pool`. Null `options` select the defaults. `pool` may be
/// uninitialized, although Valgrind reports that unless you zero it.
///
/// Returns 0 on success. If the pool already has workers, it keeps them and returns EBUSY. After
/// any other errno value, the pool runs all work on the calling thread.
int pluck_thread_pool_start(pluck_thread_pool* pool, int threads,
                            const pluck_thread_pool_options* options);

/// Stops the workers of a started pool. No call may be using the pool. Afterwards it runs all work
/// on the calling thread, and its storage may be released.
void pluck_thread_pool_stop(pluck_thread_pool* pool);

/// Returns the executor of a started pool, to pass to `pluck_context_set_executor`. Returns null if
/// `pool` is null.
const pluck_executor* pluck_thread_pool_executor(const pluck_thread_pool* pool);

/// Returns the number of workers plus one for the calling thread.
int pluck_thread_pool_threads(const pluck_thread_pool* pool);

// Internal: the field list for the options macro.
// clang-format off
#define PLUCK_DETAIL_THREAD_POOL_OPTIONS_FIELDS(FIELD, FLAGGED) \
  FIELD(void*, stacks) \
  FIELD(size_t, stack_bytes) \
  FIELD(int, spin_microseconds) \
  FIELD(ptrdiff_t, min_chunk_cost)
PLUCK_DETAIL_DEFINE_OPTIONS(thread_pool_options, PLUCK_THREAD_POOL_OPTIONS_INIT,
    PLUCK_DETAIL_THREAD_POOL_OPTIONS_FIELDS)
// clang-format on

#ifdef __cplusplus
}
#endif
