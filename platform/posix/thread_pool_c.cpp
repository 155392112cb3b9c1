#include <pluck/c/thread_pool.h>
#include <pluck/thread_pool.h>

#include <cerrno>
#include <new>

using pluck::ThreadPool;
using pluck::ThreadPoolOptions;

static_assert(sizeof(ThreadPool) <= sizeof(pluck_thread_pool) &&
              alignof(ThreadPool) <= alignof(pluck_thread_pool));

constexpr pluck_thread_pool_options kDefaults = PLUCK_THREAD_POOL_OPTIONS_INIT;
static_assert(kDefaults.spin_microseconds == ThreadPoolOptions().spin_microseconds &&
              kDefaults.min_chunk_cost == ThreadPoolOptions().min_chunk_cost);

int pluck_thread_pool_start(pluck_thread_pool* pool, int threads,
                            const pluck_thread_pool_options* options) {
  if (pool == nullptr) return EINVAL;
  const pluck_thread_pool_options& given = options != nullptr ? *options : kDefaults;
  return (new (pool) ThreadPool())
      ->start(threads,
              {given.stacks, given.stack_bytes, given.spin_microseconds, given.min_chunk_cost});
}

void pluck_thread_pool_stop(pluck_thread_pool* pool) {
  if (pool == nullptr) return;
  reinterpret_cast<ThreadPool*>(pool)->~ThreadPool();
  // A pool that was never started owns nothing, and contexts may go on pointing at it.
  new (pool) ThreadPool();
}

const pluck_executor* pluck_thread_pool_executor(const pluck_thread_pool* pool) {
  if (pool == nullptr) return nullptr;
  return reinterpret_cast<const pluck_executor*>(
      reinterpret_cast<const ThreadPool*>(pool)->executor());
}

int pluck_thread_pool_threads(const pluck_thread_pool* pool) {
  return pool != nullptr ? reinterpret_cast<const ThreadPool*>(pool)->threads() : 1;
}
