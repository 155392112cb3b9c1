// SPDX-License-Identifier: Apache-2.0
#include <pluck/c/thread_pool.h>
#include <pluck/thread_pool.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <new>

#include "platform/compiler.h"

using pluck::ThreadPool;
using pluck::ThreadPoolOptions;

namespace {

// The storage may be uninitialised, so no flag can tell that a pool has workers. Its last bytes
// then hold a mark that chance does not give. The mark depends on the address and the process,
// since neither a copy of the storage nor the child of a fork has those workers.
using Mark = std::uint64_t;
constexpr std::size_t kMarkOffset = sizeof(pluck_thread_pool) - sizeof(Mark);
static_assert(sizeof(ThreadPool) <= kMarkOffset &&
              alignof(ThreadPool) <= alignof(pluck_thread_pool));

Mark running_mark(const pluck_thread_pool* pool) {
  return 0x9E3779B97F4A7C15u ^ pluck::detail::address_of(pool) ^
         (static_cast<Mark>(getpid()) << 32);
}

void set_mark(pluck_thread_pool* pool, Mark mark) {
  std::memcpy(reinterpret_cast<char*>(pool) + kMarkOffset, &mark, sizeof mark);
}

#if PLUCK_HAS_FEATURE(memory_sanitizer)
__attribute__((no_sanitize("memory")))
#endif
bool has_workers(const pluck_thread_pool* pool) {
  Mark mark = 0;
  std::memcpy(&mark, reinterpret_cast<const char*>(pool) + kMarkOffset, sizeof mark);
  return mark == running_mark(pool);
}

// A pool that was never started owns nothing, and contexts may go on pointing at it.
ThreadPool* make_idle(pluck_thread_pool* pool) {
  set_mark(pool, 0);
  return new (pool) ThreadPool();
}

constexpr pluck_thread_pool_options kDefaults = PLUCK_THREAD_POOL_OPTIONS_INIT;
static_assert(kDefaults.spin_microseconds == ThreadPoolOptions().spin_microseconds &&
              kDefaults.min_chunk_cost == ThreadPoolOptions().min_chunk_cost);

}  // namespace

size_t pluck_thread_pool_stack_bytes(int threads) { return ThreadPool::stack_bytes(threads); }

int pluck_thread_pool_start(pluck_thread_pool* pool, int threads,
                            const pluck_thread_pool_options* options) {
  if (pool == nullptr) return EINVAL;
  if (has_workers(pool)) return EBUSY;
  const pluck_thread_pool_options& given = options != nullptr ? *options : kDefaults;
  ThreadPool* const made = make_idle(pool);
  const int error = made->start(
      threads, {given.stacks, given.stack_bytes, given.spin_microseconds, given.min_chunk_cost});
  if (made->threads() > 1) set_mark(pool, running_mark(pool));
  return error;
}

void pluck_thread_pool_stop(pluck_thread_pool* pool) {
  if (pool == nullptr) return;
  if (has_workers(pool)) reinterpret_cast<ThreadPool*>(pool)->~ThreadPool();
  make_idle(pool);
}

const pluck_executor* pluck_thread_pool_executor(const pluck_thread_pool* pool) {
  if (pool == nullptr) return nullptr;
  return reinterpret_cast<const pluck_executor*>(
      reinterpret_cast<const ThreadPool*>(pool)->executor());
}

int pluck_thread_pool_threads(const pluck_thread_pool* pool) {
  return pool != nullptr ? reinterpret_cast<const ThreadPool*>(pool)->threads() : 1;
}
