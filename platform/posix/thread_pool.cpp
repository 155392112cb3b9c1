// SPDX-License-Identifier: Apache-2.0
#include <pluck/thread_pool.h>
#include <signal.h>
#include <time.h>

#include <cerrno>
#include <cstdint>

#include "platform/compiler.h"
#include "platform/posix/spin_pause.h"
#include "platform/posix/worker_stacks.h"

namespace pluck {
namespace {

std::int64_t now_in_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return std::int64_t{now.tv_sec} * 1000000000 + now.tv_nsec;
}

int workers_of(int threads) { return threads > 1 ? detail::lesser(threads, kMaxChunks) - 1 : 0; }

// Keeps the program's signals from the threads that are made while it exists. Faults stay open, so
// that crash handlers still run.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t blocked;
    sigfillset(&blocked);
    const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    for (const int fault : faults) sigdelset(&blocked, fault);
    pthread_sigmask(SIG_BLOCK, &blocked, &before_);
  }
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

// A sleeper counts itself before its last look at the condition, and `open` reads the count after
// the condition has changed. All four accesses are sequentially consistent, so one sees the other.
template <class Condition>
void ThreadPool::wait(Gate& gate, Condition condition) const {
  if (condition()) return;
  const std::int64_t deadline = now_in_nanoseconds() + std::int64_t{spin_microseconds_} * 1000;
  while (now_in_nanoseconds() < deadline) {
    for (int look = 0; look < 16; ++look) {
      if (condition()) return;
      detail::spin_pause();
    }
  }
  pthread_mutex_lock(&gate.mutex);
  ++gate.sleepers;
  // One wake-up is enough even if the chunks are gone by then: the next call may be close behind.
  if (!condition()) pthread_cond_wait(&gate.opened, &gate.mutex);
  --gate.sleepers;
  pthread_mutex_unlock(&gate.mutex);
}

void ThreadPool::open(Gate& gate) {
  if (gate.sleepers == 0) return;
  // Once the mutex has been free, whoever was counted is asleep.
  pthread_mutex_lock(&gate.mutex);
  pthread_mutex_unlock(&gate.mutex);
  pthread_cond_broadcast(&gate.opened);
}

void ThreadPool::take_chunks() {
  for (int left = unclaimed_; left > 0;) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    task_(closure_, chunks_ - left);
    if (--unfinished_ == 0) open(work_done_);
    left = unclaimed_;
  }
}

void* ThreadPool::work(void* self) {
  ThreadPool& pool = *static_cast<ThreadPool*>(self);
  while (!pool.stopping_) {
    pool.take_chunks();
    pool.wait(pool.work_arrived_, [&pool] { return pool.unclaimed_ > 0 || pool.stopping_; });
  }
  return nullptr;
}

void ThreadPool::run(void* self, int chunks, Executor::Task task, void* closure) {
  ThreadPool& pool = *static_cast<ThreadPool*>(self);
  if (chunks < 2 || pool.threads() < 2 || pool.busy_.exchange(true)) {
    for (int chunk = 0; chunk < chunks; ++chunk) task(closure, chunk);
    return;
  }
  pool.task_ = task;
  pool.closure_ = closure;
  pool.chunks_ = chunks;
  // The caller keeps chunk 0, so that in a chain of calls that part stays in its cache.
  pool.unfinished_ = chunks - 1;
  pool.unclaimed_ = chunks - 1;
  open(pool.work_arrived_);
  task(closure, 0);
  pool.take_chunks();
  const auto finished = [&pool] { return pool.unfinished_ == 0; };
  while (!finished()) pool.wait(pool.work_done_, finished);
  pool.busy_ = false;
}

std::size_t ThreadPool::stack_bytes(int threads) {
  return detail::worker_stacks_bytes(workers_of(threads));
}

int ThreadPool::start(int threads, const ThreadPoolOptions& options) {
  if (threads < 1) return EINVAL;
  if (executor_.concurrency > 1) return EBUSY;
  pthread_attr_t attributes;
  int error = pthread_attr_init(&attributes);
  if (error != 0) return error;
  spin_microseconds_ = options.spin_microseconds;
  executor_.min_chunk_cost = options.min_chunk_cost;

  const SignalsBlocked signals_blocked;
  const int workers = workers_of(threads);
  for (int worker = 0; error == 0 && worker < workers; ++worker) {
    error = options.stacks != nullptr
                ? detail::use_given_stack(attributes, options.stacks, options.stack_bytes, worker,
                                          workers)
                : detail::use_system_stack(attributes);
    if (error == 0) error = pthread_create(&workers_[worker], &attributes, work, this);
    if (error == 0) ++executor_.concurrency;
  }
  pthread_attr_destroy(&attributes);
  if (error != 0) stop();
  return error;
}

void ThreadPool::stop() {
  stopping_ = true;
  open(work_arrived_);
  for (; executor_.concurrency > 1; --executor_.concurrency) {
    pthread_join(workers_[executor_.concurrency - 2], nullptr);
  }
  stopping_ = false;
}

ThreadPool::~ThreadPool() {
  stop();
  Gate* const gates[] = {&work_arrived_, &work_done_};
  for (Gate* gate : gates) {
    pthread_cond_destroy(&gate->opened);
    pthread_mutex_destroy(&gate->mutex);
  }
}

}  // namespace pluck
