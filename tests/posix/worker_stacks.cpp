// SPDX-License-Identifier: Apache-2.0
// Stacks of the size that the pool asks for hold every kernel, and smaller ones are refused.
#include <limits.h>
#include <pluck/c/thread_pool.h>
#include <pluck/copy.h>
#include <pluck/registry.h>
#include <pluck/thread_pool.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <numeric>
#include <vector>

#include "tests/reference/generator.h"
#include "tests/support/catch.h"
#include "tests/support/replay.h"

namespace pluck::test {
namespace {

// More than the kernels' own share, so that the stacks overflow unless it is counted.
thread_local volatile char thread_storage[96 << 10];

const auto kPage = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));

// The least memory that `threads` may have, painted, above a page that faults.
class GuardedStacks {
 public:
  explicit GuardedStacks(int threads) : bytes_(ThreadPool::stack_bytes(threads) / kPage * kPage) {
    void* const pages =
        mmap(nullptr, kPage + bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED);
    REQUIRE(mprotect(pages, kPage, PROT_NONE) == 0);
    first_ = static_cast<unsigned char*>(pages) + kPage;
    std::fill_n(first_, bytes_, kPaint);
  }
  GuardedStacks(const GuardedStacks&) = delete;
  ~GuardedStacks() { munmap(first_ - kPage, kPage + bytes_); }

  ThreadPoolOptions options() const {
    return ThreadPoolOptions().set_stacks(first_, bytes_).set_spin_microseconds(0);
  }
  // What the first worker never reached.
  std::ptrdiff_t unused_bytes() const {
    return std::find_if(first_, first_ + bytes_, [](auto byte) { return byte != kPaint; }) - first_;
  }

 private:
  static constexpr unsigned char kPaint = 0xC5;
  std::size_t bytes_;
  unsigned char* first_ = nullptr;
};

// Makes the whole call on the worker of a pool of two, which is deeper than any chunk of it.
class WorkerHarness : public Harness {
 public:
  explicit WorkerHarness(const ThreadPool& pool) : executor_(*pool.executor()) {}

  Error run(const KernelInfo& kernel, KernelContext& ctx,
            const KernelArguments& arguments) override {
    std::atomic<bool> begun{false};
    Error error = Error::ok;
    auto body = [&](int chunk) {
      // The caller would take the worker's chunk if it finished its own first.
      while (chunk == 0 && !begun) sched_yield();
      if (chunk == 0) return;
      begun = true;
      thread_storage[0] = 1;
      error = kernel.run(ctx, arguments);
    };
    executor_.run(
        executor_.self, 2,
        [](void* closure, int chunk) { (*static_cast<decltype(body)*>(closure))(chunk); }, &body);
    return error;
  }

 private:
  const Executor& executor_;
};

TEST_CASE("every kernel leaves a margin on the least stack", "[stacks]") {
  const GuardedStacks stacks(2);
  ThreadPool pool;
  REQUIRE(pool.start(2, stacks.options()) == 0);
  WorkerHarness harness(pool);
  std::vector<Replay> replays = {
      {"dense", Layout::dense, Room::ample, Layout::dense, Scratch::best},
      {"mixed", Layout::mixed, Room::fixed, Layout::mixed}};
  for (Replay& replay : replays) replay.harness = &harness;

  for (const KernelInfo* kernel : all_kernels()) {
    Random random(hash_of(kernel->name()));
    Constraints constraints;
    for (int call = 0; call < 12; ++call) {
      constraints.nears_most = call % 2 == 0;
      const Case test_case = generate_case(kernel->name(), random, constraints);
      const Verdict verdict = replay_case(test_case, replays);
      if (verdict.status == Verdict::failed) FAIL(kernel->name() << ": " << verdict.reason);
    }
  }
  pool.stop();
  CHECK(stacks.unused_bytes() >= 32 << 10);
}

TEST_CASE("a large transpose runs on the least stacks", "[stacks]") {
  constexpr std::size_t kSide = 1024;
  std::vector<float> data(kSide * kSide), result(data.size());
  std::iota(data.begin(), data.end(), 0.0f);
  const int threads = GENERATE(2, 4);
  const GuardedStacks stacks(threads);
  ThreadPool pool;
  REQUIRE(pool.start(threads, stacks.options()) == 0);

  KernelContext ctx;
  ctx.set_executor(pool.executor());
  for (int round = 0; round < 4; ++round) {
    transpose_out(ctx, TensorView(data, {kSide, kSide}), {1, 0}, Tensor::room(result));
  }
  pool.stop();
  REQUIRE(ctx.ok());
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < data.size(); ++i) {
    wrong += result[i] == data[i % kSide * kSide + i / kSide] ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(stacks.unused_bytes() >= 32 << 10);
}

TEST_CASE("start takes the stated size at any alignment, and refuses less", "[stacks]") {
  const int threads = GENERATE(2, 4);
  const std::size_t bytes = ThreadPool::stack_bytes(threads);
  std::vector<char> memory(bytes + 2 * kPage);
  char* const page = memory.data() + (0 - reinterpret_cast<std::uintptr_t>(memory.data())) % kPage;
  ThreadPool pool;
  const auto start = [&](char* first, std::size_t length) {
    const int error = pool.start(threads, ThreadPoolOptions().set_stacks(first, length));
    CHECK(pool.threads() == (error == 0 ? threads : 1));
    pool.stop();
    return error;
  };
  for (char* first : {page, page + 1, page + kPage - 1}) CHECK(start(first, bytes) == 0);
  CHECK(start(page + 1, bytes - 1) == EINVAL);
  const std::size_t system_least = static_cast<std::size_t>(PTHREAD_STACK_MIN) + kPage;
  CHECK(start(page, static_cast<std::size_t>(threads - 1) * system_least) == EINVAL);
}

TEST_CASE("the size of the stacks follows the number of workers", "[stacks][c]") {
  CHECK(ThreadPool::stack_bytes(INT_MIN) == 0);
  CHECK(ThreadPool::stack_bytes(1) == 0);
  CHECK(ThreadPool::stack_bytes(INT_MAX) == ThreadPool::stack_bytes(kMaxChunks));
  CHECK(pluck_thread_pool_stack_bytes(3) == ThreadPool::stack_bytes(3));
}

}  // namespace
}  // namespace pluck::test
