// SPDX-License-Identifier: Apache-2.0
// The pool on its own. Catch2's macros are not thread-safe, so other threads only count.
#include <pluck/c/thread_pool.h>
#include <pluck/context.h>
#include <pluck/pluck_c.h>
#include <pluck/thread_pool.h>
#include <signal.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>
#include <vector>

#include "tests/support/catch.h"

namespace pluck::test {
namespace {

template <class Body>
void run_chunks(const ThreadPool& pool, int chunks, Body body) {
  pool.executor()->run(
      pool.executor()->self, chunks,
      [](void* closure, int chunk) { (*static_cast<Body*>(closure))(chunk); }, &body);
}

// The counts are plain, so that ThreadSanitizer sees any write that the pool fails to order.
bool runs_each_once(const ThreadPool& pool, int chunks) {
  std::vector<int> runs(static_cast<std::size_t>(chunks));
  run_chunks(pool, chunks, [&runs](int chunk) { ++runs[static_cast<std::size_t>(chunk)]; });
  return std::count(runs.begin(), runs.end(), 1) == chunks;
}

// Runs `body` once on each of the pool's threads, by holding every chunk until all have begun.
// Returns false if they do not within a time that no working pool needs.
template <class Body>
bool on_every_thread(const ThreadPool& pool, Body body) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  std::atomic<int> arrived{0};
  std::atomic<bool> met{true};
  run_chunks(pool, pool.threads(), [&](int chunk) {
    ++arrived;
    while (met && arrived < pool.threads()) {
      if (std::chrono::steady_clock::now() > deadline) met = false;
      std::this_thread::yield();
    }
    body(chunk);
  });
  return met;
}

void nap() { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

TEST_CASE("a pool runs each chunk once", "[pool]") {
  const int threads = GENERATE(range(1, 9));
  const int spin = GENERATE(0, 100);
  ThreadPool pool;
  REQUIRE(pool.start(threads, ThreadPoolOptions().set_spin_microseconds(spin)) == 0);
  CHECK(pool.threads() == threads);
  for (int round = 0; round < 300; ++round) REQUIRE(runs_each_once(pool, round % 70));
}

TEST_CASE("sleeping workers wake, and so does a sleeping caller", "[pool]") {
  ThreadPool pool;
  REQUIRE(pool.start(GENERATE(2, 5, 8)) == 0);
  for (int round = 0; round < 3; ++round) {
    nap();
    std::thread::id first;
    std::vector<int> done(static_cast<std::size_t>(pool.threads()));
    REQUIRE(on_every_thread(pool, [&](int chunk) {
      if (chunk == 0) first = std::this_thread::get_id();
      if (chunk != 0) nap();
      done[static_cast<std::size_t>(chunk)] = 1;
    }));
    CHECK(first == std::this_thread::get_id());
    CHECK(std::count(done.begin(), done.end(), 1) == pool.threads());
  }
}

TEST_CASE("a pool may be used from its own chunks", "[pool]") {
  ThreadPool pool;
  REQUIRE(pool.start(4) == 0);
  std::atomic<int> right{0};
  CHECK(on_every_thread(pool, [&](int) { right += runs_each_once(pool, 9) ? 1 : 0; }));
  CHECK(right == 4);
}

TEST_CASE("several threads may share a pool", "[pool]") {
  ThreadPool pool;
  REQUIRE(pool.start(3) == 0);
  std::atomic<int> right{0};
  std::thread callers[4];
  for (std::thread& caller : callers) {
    caller = std::thread([&] {
      for (int round = 0; round < 500; ++round) right += runs_each_once(pool, 5) ? 1 : 0;
    });
  }
  for (std::thread& caller : callers) caller.join();
  CHECK(right == 2000);
}

TEST_CASE("a pool is serial unless it is started, and can start again", "[pool]") {
  ThreadPool pool;
  CHECK(pool.start(0) == EINVAL);
  for (const int threads : {3, kMaxChunks + 5}) {
    CHECK(pool.threads() == 1);
    CHECK(runs_each_once(pool, 4));
    REQUIRE(pool.start(threads, ThreadPoolOptions().set_min_chunk_cost(threads)) == 0);
    CHECK(pool.start(2) == EBUSY);
    CHECK(pool.threads() == std::min(threads, kMaxChunks));
    CHECK(pool.executor()->min_chunk_cost == threads);
    CHECK(runs_each_once(pool, 100));
    pool.stop();
    pool.stop();
  }
}

TEST_CASE("workers run on the stacks that they are given", "[pool]") {
  std::vector<char> memory(ThreadPool::stack_bytes(3) + 1);
  ThreadPool pool;
  CHECK(pool.start(3, ThreadPoolOptions().set_stacks(&memory[1], 100)) == EINVAL);
  CHECK(pool.start(3, ThreadPoolOptions().set_stacks(&memory[1], 8192)) == EINVAL);
  CHECK(pool.threads() == 1);
  REQUIRE(pool.start(3, ThreadPoolOptions().set_stacks(&memory[1], memory.size() - 1)) == 0);
  std::atomic<int> inside{0};
  CHECK(on_every_thread(pool, [&](int) {
    const void* frame = __builtin_frame_address(0);
    inside += frame > &memory.front() && frame < &memory.back() ? 1 : 0;
  }));
  CHECK(inside == 2);
}

TEST_CASE("only the workers block signals", "[pool]") {
  ThreadPool pool;
  REQUIRE(pool.start(3) == 0);
  std::atomic<int> blocking{0};
  CHECK(on_every_thread(pool, [&](int) {
    sigset_t mask;
    pthread_sigmask(SIG_BLOCK, nullptr, &mask);
    blocking += sigismember(&mask, SIGUSR1) == 1 && sigismember(&mask, SIGSEGV) == 0 ? 1 : 0;
  }));
  CHECK(blocking == 2);
}

TEST_CASE("C uses a pool", "[pool][c]") {
  CHECK(pluck_thread_pool_start(nullptr, 2, nullptr) == EINVAL);
  CHECK(pluck_thread_pool_executor(nullptr) == nullptr);
  CHECK(pluck_thread_pool_threads(nullptr) == 1);
  pluck_thread_pool_stop(nullptr);

  pluck_thread_pool pool;
  const pluck_thread_pool_options options = PLUCK_THREAD_POOL_OPTIONS_INIT;
  CHECK(pluck_thread_pool_start(&pool, -1, nullptr) == EINVAL);
  REQUIRE(pluck_thread_pool_start(&pool, 3, &options) == 0);
  CHECK(pluck_thread_pool_threads(&pool) == 3);
  pluck_context ctx = pluck_context_make(nullptr, 0);
  pluck_context_set_executor(&ctx, pluck_thread_pool_executor(&pool));
  std::vector<std::ptrdiff_t> ends(3);
  const pluck_chunk_function note_end = [](void* list, int chunk, std::ptrdiff_t,
                                           std::ptrdiff_t end) {
    static_cast<std::ptrdiff_t*>(list)[chunk] = end;
  };
  CHECK(pluck_context_bulk_execute(&ctx, 30, 1, note_end, ends.data()) == 3);
  CHECK(ends == std::vector<std::ptrdiff_t>{10, 20, 30});
  pluck_thread_pool_stop(&pool);
  CHECK(pluck_context_bulk_execute(&ctx, 30, 1, note_end, ends.data()) == 1);
}

TEST_CASE("a C pool that has workers refuses to start, and still stops", "[pool][c]") {
  pluck_thread_pool pool;
  std::memset(&pool, GENERATE(0x00, 0x01, 0xA5, 0xFF), sizeof pool);
  if (GENERATE(false, true)) pluck_thread_pool_stop(&pool);
  REQUIRE(pluck_thread_pool_start(&pool, 1, nullptr) == 0);
  for (const int threads : {3, 2}) {
    REQUIRE(pluck_thread_pool_start(&pool, threads, nullptr) == 0);
    CHECK(pluck_thread_pool_start(&pool, 4, nullptr) == EBUSY);
    CHECK(pluck_thread_pool_threads(&pool) == threads);
    pluck_thread_pool_stop(&pool);
    pluck_thread_pool_stop(&pool);
    CHECK(pluck_thread_pool_threads(&pool) == 1);
  }
}

}  // namespace
}  // namespace pluck::test
