// C: threads for large calls on POSIX systems, from the library pluck::thread_pool. The full
// contract is in <pluck/thread_pool.h>.
#pragma once

#include <pluck/c/executor.h>
#include <pluck/c/options.h>
#include <pthread.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// All the storage of a pool. It is opaque, and must stay where it is from start to stop.
typedef union pluck_thread_pool {
  unsigned char
      opaque[128 + 2 * (sizeof(pthread_mutex_t) + sizeof(pthread_cond_t)) + 64 * sizeof(pthread_t)];
  int64_t alignment;
} pluck_thread_pool;

typedef struct pluck_thread_pool_options {
  /// Memory that the workers share out for their stacks: `pluck_thread_pool_stack_bytes` or more.
  /// If null, the system provides them.
  void* stacks;
  size_t stack_bytes;
  /// How long a thread that has nothing to do spins before it sleeps.
  int spin_microseconds;
  /// See `pluck_executor_with_min_chunk_cost`.
  ptrdiff_t min_chunk_cost;
} pluck_thread_pool_options;
/// The defaults but for the fields named: see <pluck/c/options.h>.
#define PLUCK_THREAD_POOL_OPTIONS(...) PLUCK_DETAIL_OPTIONS(thread_pool_options, __VA_ARGS__)
#define PLUCK_THREAD_POOL_OPTIONS_INIT \
  { NULL, 0, 100, 262144 }

/// The least `stack_bytes` with which a pool of `threads` may run any kernel; 0 if it has no
/// worker.
size_t pluck_thread_pool_stack_bytes(int threads);

/// Makes a pool of `threads - 1` workers in `pool`. Null options are the defaults. Returns 0; EBUSY
/// if the pool has workers already, and it keeps them; or another errno value, and then the pool
/// runs everything serially. `pool` may be uninitialised, but zeroing it keeps Valgrind quiet.
int pluck_thread_pool_start(pluck_thread_pool* pool, int threads,
                            const pluck_thread_pool_options* options);

/// Ends the workers of a pool that was started. No call may be using it. It then runs everything
/// serially, and its storage may be released.
void pluck_thread_pool_stop(pluck_thread_pool* pool);

/// For `pluck_context_set_executor`, once the pool has been started. Null for a null pool.
const pluck_executor* pluck_thread_pool_executor(const pluck_thread_pool* pool);

/// The workers and the calling thread.
int pluck_thread_pool_threads(const pluck_thread_pool* pool);

// What the macro that names fields needs. Not for programs to use.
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
