// Threads for large calls on POSIX systems. It is a library of its own: pluck::thread_pool.
#pragma once

#include <pluck/executor.h>
#include <pthread.h>

#include <atomic>
#include <cstddef>

namespace pluck {

struct ThreadPoolOptions {
  /// Memory that the workers share out for their stacks, and that must outlive them. Any alignment
  /// will do, and `ThreadPool::stack_bytes` gives the size. If null, the system provides the
  /// stacks.
  void* stacks = nullptr;
  std::size_t stack_bytes = 0;
  /// How long a thread that has nothing to do spins before it sleeps. Spinning spares the next call
  /// a wake-up; 0 saves power instead.
  int spin_microseconds = 100;
  /// See `Executor::min_chunk_cost`.
  std::ptrdiff_t min_chunk_cost = Executor().min_chunk_cost;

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

/// An executor over POSIX threads. The object is all its storage, and it allocates nothing once
/// started:
///
///     pluck::ThreadPool pool;
///     pool.start(4);
///     ctx.set_executor(pool.executor());
///
/// The calling thread works too, and takes the chunks that no worker has begun. Any number of
/// contexts may share a pool: a call that finds it busy, nested or not, runs on its own thread.
class ThreadPool {
 public:
  /// Runs everything on the calling thread until it is started.
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// The least `ThreadPoolOptions::stack_bytes` with which `start(threads)` may run any kernel; 0
  /// if it starts no worker. Each worker takes 64 KiB, or 1 MiB if pluck was built unoptimised or
  /// with a sanitizer, and the program's thread-local storage; and at least PTHREAD_STACK_MIN.
  /// Loading a library can raise it. Add what your own `bulk_execute` bodies need, for each worker.
  static std::size_t stack_bytes(int threads);

  /// Starts `threads - 1` workers, or kMaxChunks - 1 if that is fewer. They block all asynchronous
  /// signals. Returns 0; EBUSY if it has workers already; EINVAL if `threads` is below 1 or a
  /// worker's share of the stacks is less than `stack_bytes` allows it; or the error of
  /// `pthread_create`. A failed start leaves no new worker.
  int start(int threads, const ThreadPoolOptions& options = {});

  /// Ends the workers; the pool may then be started again. No call may be using the pool while it
  /// starts or stops.
  void stop();

  /// The workers and the calling thread.
  int threads() const { return executor_.concurrency; }

  /// For `KernelContext::set_executor`. It is valid for as long as the pool exists.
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
