// SPDX-License-Identifier: Apache-2.0
/// @file
/// A thread pool for POSIX systems, in the separate library `pluck::thread_pool`.
#pragma once

#include <pluck/executor.h>
#include <pthread.h>

#include <atomic>
#include <cstddef>

namespace pluck {

/// Options for `ThreadPool::start`.
struct ThreadPoolOptions {
  /// Memory that is divided among the workers for their stacks. It may have any alignment, and must
  /// outlive the workers. If it is null, the system allocates the stacks.
  void* stacks = nullptr;
  /// The size of `stacks`. `ThreadPool::stack_bytes` returns the minimum.
  std::size_t stack_bytes = 0;
  /// How long an idle thread spins before it sleeps. Spinning saves the next call a wake-up, and 0
  /// saves power.
  int spin_microseconds = 100;
  /// See `Executor::min_chunk_cost`.
  std::ptrdiff_t min_chunk_cost = Executor().min_chunk_cost;

  /// Sets `stacks` and `stack_bytes`.
  constexpr ThreadPoolOptions& set_stacks(void* memory, std::size_t bytes) {
    stacks = memory;
    stack_bytes = bytes;
    return *this;
  }
  constexpr ThreadPoolOptions& set_spin_microseconds(int value) {
    spin_microseconds = value;
    return *this;
  }
  constexpr ThreadPoolOptions& set_min_chunk_cost(std::ptrdiff_t value) {
    min_chunk_cost = value;
    return *this;
  }
};

/// An `Executor` that uses POSIX threads. The object holds all of the pool's state, and allocates
/// nothing once it has started:
///
///     pluck::ThreadPool pool;
///     pool.start(4);
///     ctx.set_executor(pool.executor());
///
/// The calling thread also works, on the chunks that no worker has started. Any number of contexts
/// may share a pool. A call that finds the pool busy, including a nested call, runs on its own
/// thread.
class ThreadPool {
 public:
  /// Creates a pool that runs all work on the calling thread until it is started.
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  /// Stops the workers.
  ~ThreadPool();

  /// Returns the minimum `ThreadPoolOptions::stack_bytes` with which a pool of `threads` threads
  /// can run any kernel, or 0 if that pool has no workers.
  ///
  /// Each worker needs 64 KiB (1 MiB if pluck was built without optimization or with a sanitizer)
  /// plus the program's thread-local storage, and at least PTHREAD_STACK_MIN. Loading a shared
  /// library can increase the result. If you run your own code through `bulk_execute`, add its
  /// stack for each worker.
  static std::size_t stack_bytes(int threads);

  /// Starts `threads - 1` workers, up to a limit of kMaxChunks - 1. The workers block all
  /// asynchronous signals. A failed start leaves no new worker running. The result is one of these:
  ///
  /// - 0 on success.
  /// - EBUSY if the pool already has workers.
  /// - EINVAL if `threads` is less than 1, or the stack memory is less than `stack_bytes` requires
  ///   for each worker.
  /// - The error that `pthread_create` returned.
  int start(int threads, const ThreadPoolOptions& options = {});

  /// Stops the workers. The pool can then be started again. No call may be using the pool while it
  /// starts or stops.
  void stop();

  /// Returns the number of workers plus one for the calling thread.
  int threads() const { return executor_.concurrency; }

  /// Returns the executor to pass to `KernelContext::set_executor`. It stays valid as long as the
  /// pool exists.
  const Executor* executor() const { return &executor_; }

 private:
  // Where threads wait for a condition on the pool's atomics.
  struct Gate {
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_cond_t opened = PTHREAD_COND_INITIALIZER;
    std::atomic<int> sleepers{0};
  };

  static void run(void* self, int chunks, Executor::Task task, void* closure);
  static void* work(void* self);
  void take_chunks();
  template <class Condition>
  void wait(Gate& gate, Condition condition) const;
  static void open(Gate& gate);

  Executor executor_{run, this};
  int spin_microseconds_ = 0;

  // The call in progress. A thread reads these only after it has claimed a chunk.
  Executor::Task task_ = nullptr;
  void* closure_ = nullptr;
  int chunks_ = 0;

  std::atomic<int> unclaimed_{0};
  std::atomic<int> unfinished_{0};
#if defined(__riscv)
  std::atomic<int> busy_{0};  // GCC 12 would need libatomic to exchange a byte.
#else
  std::atomic<bool> busy_{false};
#endif
  std::atomic<bool> stopping_{false};
  Gate work_arrived_;
  Gate work_done_;
  pthread_t workers_[kMaxChunks - 1] = {};
};

}  // namespace pluck
