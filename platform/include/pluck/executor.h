// SPDX-License-Identifier: Apache-2.0
/// @file
/// The interface through which kernels run work on your threads.
#pragma once

#include <cstddef>

namespace pluck {

/// The maximum number of chunks that one range of work is split into. The limit lets a kernel keep
/// one result per chunk on its stack.
inline constexpr int kMaxChunks = sizeof(void*) > 4 ? 64 : 8;

/// Runs numbered chunks of work, possibly in parallel. Fill one in to use an RTOS's tasks, or get
/// one from `ThreadPool`.
struct Executor {
  /// Does the work of one chunk.
  using Task = void (*)(void* closure, int chunk);

  /// Must call `task(closure, c)` once for each c in [0, chunks), in any order and on any threads.
  /// It must return only when all calls have finished and their writes are visible. If it is null,
  /// all work runs on the calling thread.
  void (*run)(void* self, int chunks, Task task, void* closure) = nullptr;

  /// Passed to `run` as its first argument.
  void* self = nullptr;

  /// The maximum number of chunks that a kernel requests at once, usually the number of threads.
  int concurrency = 1;

  /// The smallest amount of work that is worth waking a thread for, measured roughly in bytes
  /// scanned. A call with less than twice this much work stays on the calling thread.
  std::ptrdiff_t min_chunk_cost = std::ptrdiff_t{256} * 1024;
};

}  // namespace pluck
