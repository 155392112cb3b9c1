// SPDX-License-Identifier: Apache-2.0
// Every kernel on real threads: with 1 to 8 of them, the outcome is the reference's, bit for bit.
#include <pluck/registry.h>
#include <pluck/thread_pool.h>
#include <sched.h>

#include <atomic>
#include <string>
#include <vector>

#include "tests/reference/generator.h"
#include "tests/reference/model.h"
#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

// Splits even the smallest calls over a pool, and counts those that were split.
class PooledHarness : public Harness {
 public:
  explicit PooledHarness(int threads) : executor_{count_and_run, this, threads, 1} {
    REQUIRE(pool_.start(threads, ThreadPoolOptions().set_spin_microseconds(0)) == 0);
  }

  Error run(const KernelInfo& kernel, KernelContext& ctx,
            const KernelArguments& arguments) override {
    return kernel.run(ctx.set_executor(&executor_), arguments);
  }

  int splits() const { return splits_; }

 private:
  struct Meeting {
    Executor::Task task;
    void* closure;
    std::atomic<int> absent;
  };

  // Small chunks would all be done before a worker woke, so each waits until all have a thread.
  static void meet_and_run(void* closure, int chunk) {
    Meeting& meeting = *static_cast<Meeting*>(closure);
    // Relaxed, so that meeting orders nothing in ThreadSanitizer's eyes.
    meeting.absent.fetch_sub(1, std::memory_order_relaxed);
    while (meeting.absent.load(std::memory_order_relaxed) > 0) sched_yield();
    meeting.task(meeting.closure, chunk);
  }

  static void count_and_run(void* self, int chunks, Executor::Task task, void* closure) {
    auto& harness = *static_cast<PooledHarness*>(self);
    const Executor& pool = *harness.pool_.executor();
    REQUIRE(chunks <= pool.concurrency);
    ++harness.splits_;
    Meeting meeting{task, closure, {chunks}};
    pool.run(pool.self, chunks, meet_and_run, &meeting);
  }

  ThreadPool pool_;
  Executor executor_;
  int splits_ = 0;
};

// Returns the number of times that the kernel split its work.
int check_on_threads(const char* kernel, int threads) {
  PooledHarness harness(threads);
  Replay dense{"threads", Layout::dense, Room::ample, Layout::dense, Scratch::best};
  Replay mixed{"threads, mixed layouts", Layout::mixed, Room::fixed, Layout::mixed};
  Replay exact{"threads, exact room"};
  Replay in_place{"threads, in place", Layout::dense, Room::fixed};
  in_place.in_place = 0;
  std::vector<Replay> replays = {dense, mixed, exact, in_place};
  for (Replay& replay : replays) replay.harness = &harness;

  Random random(hash_of(kernel + to_text(threads)));
  for (int call = 0; call < 12; ++call) {
    const Case test_case = generate_case(kernel, random);
    const Verdict verdict = replay_case(test_case, replays);
    if (verdict.status == Verdict::failed) FAIL(verdict.reason << "\n" << to_text(test_case));
  }
  return harness.splits();
}

TEST_CASE("kernels give the same results on 1 to 8 threads", "[kernels]") {
  for (const KernelInfo* kernel : all_kernels()) {
    INFO(kernel->name());
    CHECK(check_on_threads(kernel->name(), 1) == 0);
    int splits = 0;
    for (int threads = 2; threads <= 8; ++threads) {
      splits += check_on_threads(kernel->name(), threads);
    }
    // With little memory, the kernels that only move data stay on one thread.
    constexpr bool kSplitsAll = PLUCK_MEMORY_PROFILE == PLUCK_MEMORY_LARGE;
    if (kSplitsAll && model_of(kernel->name()).must_split) CHECK(splits > 0);
  }
}

}  // namespace
}  // namespace pluck::test
