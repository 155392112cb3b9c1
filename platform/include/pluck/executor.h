// How kernels reach the caller's threads.
#pragma once

#include <cstddef>

namespace pluck {

/// The most chunks that one range is split into. The bound lets a kernel keep a result for each
/// chunk on its stack.
inline constexpr int kMaxChunks = sizeof(void*) > 4 ? 64 : 8;

/// Runs numbered chunks of work, perhaps at once. Fill one in over an RTOS's tasks, or take one
/// from `ThreadPool`.
struct Executor {
  using Task = void (*)(void* closure, int chunk);

  /// Must call `task(closure, c)` once for each c in [0, chunks), in any order and on any threads,
  /// and return when all have finished and their writes are visible. Null runs everything serially.
  void (*run)(void* self, int chunks, Task task, void* closure) = nullptr;

  /// Passed to `run`.
  void* self = nullptr;

  /// The most chunks to ask for at once; usually the number of threads.
  int concurrency = 1;

  /// The least work that pays for waking a thread, in about the bytes that a chunk scans. Calls
  /// with less than twice this stay on the calling thread.
  std::ptrdiff_t min_chunk_cost = std::ptrdiff_t{256} * 1024;
};

}  // namespace pluck
