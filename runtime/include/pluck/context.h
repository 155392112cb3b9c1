// SPDX-License-Identifier: Apache-2.0
/// @file
/// The context that is passed to every kernel.
#pragma once

#include <pluck/error.h>
#include <pluck/executor.h>
#include <pluck/isa.h>
#include <pluck/lifetime.h>
#include <pluck/scratch.h>

#include <cstddef>
#include <cstdint>

namespace pluck {

/// Tells a profiling hook whether a kernel is beginning or ending.
enum class ProfileEvent : std::uint8_t { begin, end };

/// A function that is called on the calling thread when each kernel begins and ends, even if the
/// kernel returns an error. It is not called for a kernel that returns immediately because the
/// context already holds a failure.
using ProfileHook = void (*)(void* user, const char* kernel, ProfileEvent event);

/// Provides scratch memory and threads to kernels, and records the first failure in a sequence of
/// calls. While it holds a failure, every kernel returns that error immediately, so a sequence
/// needs only one check at its end.
///
/// A context is cheap to create, and serves one call at a time. The library has no other state, so
/// calls with different contexts can run concurrently, in threads or in interrupt handlers.
class KernelContext {
 public:
  /// Creates a context with no scratch memory, no executor and the best instruction set.
  KernelContext() = default;
  /// Creates a context with `bytes` bytes of scratch memory. The memory may have any alignment, and
  /// must stay valid while the context uses it.
  KernelContext(void* scratch, std::size_t bytes) : scratch_(scratch, bytes) {}

  /// Returns whether no failure has been recorded.
  bool ok() const { return failure_.code == Error::ok; }
  /// Returns the code of the first failure, or `Error::ok`.
  Error error() const { return failure_.code; }
  /// Returns the details of the first failure.
  const Failure& failure() const PLUCK_LIFETIME_BOUND { return failure_; }
  /// Clears the failure, so that kernels run again. All settings are kept.
  void clear() { failure_ = Failure(); }
  /// Records `failure` unless the context already holds one, and returns `error()`. Use it to
  /// report errors from your own steps in a sequence of calls. The strings must outlive the
  /// failure.
  Error fail(const Failure& failure) {
    if (ok()) failure_ = failure;
    return error();
  }

  /// Replaces the scratch memory with the `bytes` bytes at `buffer`.
  KernelContext& set_scratch(void* buffer, std::size_t bytes) PLUCK_LIFETIME_BOUND {
    scratch_ = ScratchArena(buffer, bytes);
    return *this;
  }
  /// Returns the allocator of the scratch memory, from which your own code can allocate too.
  ScratchArena& scratch() PLUCK_LIFETIME_BOUND { return scratch_; }
  const ScratchArena& scratch() const PLUCK_LIFETIME_BOUND { return scratch_; }

  /// Lets large calls split their work across threads. `executor` must stay valid while the context
  /// uses it, and null keeps all work on the calling thread. Results never depend on the executor.
  KernelContext& set_executor(const Executor* executor) PLUCK_LIFETIME_BOUND {
    executor_ = executor;
    return *this;
  }
  /// Returns the executor, or null if there is none.
  const Executor* executor() const { return executor_; }

  /// Sets the profiling hook, or removes it if `hook` is null. `user` is passed to the hook, and
  /// must stay valid while the hook is set.
  KernelContext& set_profile_hook(ProfileHook hook, void* user = nullptr) PLUCK_LIFETIME_BOUND {
    profile_hook_ = hook;
    profile_user_ = user;
    return *this;
  }

  /// Returns the instruction set that kernels use.
  Isa isa() const { return isa_; }
  /// Selects an instruction set. Returns false, and changes nothing, unless `isa_available(isa)`.
  bool set_isa(Isa isa) {
    if (!isa_available(isa)) return false;
    isa_ = isa;
    return true;
  }

  /// Processes the items [begin, end), which form chunk number `chunk` of a range.
  using ChunkFunction = void (*)(void* closure, int chunk, std::ptrdiff_t begin,
                                 std::ptrdiff_t end);

  /// Runs `function` over the range [0, count), in parallel if there is an executor. The range is
  /// split into at most kMaxChunks chunks of at least `grain` items, numbered in order. The same
  /// arguments always give the same chunks.
  ///
  /// Returns the number of chunks, which is 0 if `count` is not positive, and otherwise 1 if there
  /// is no executor.
  int bulk_execute(std::ptrdiff_t count, std::ptrdiff_t grain, ChunkFunction function,
                   void* closure) const;

  /// Does the same with a callable object, which is called as `body(chunk, begin, end)`.
  template <class Body>
  int bulk_execute(std::ptrdiff_t count, std::ptrdiff_t grain, Body body) const {
    const ChunkFunction call_body = [](void* closure, int chunk, std::ptrdiff_t begin,
                                       std::ptrdiff_t end) {
      (*static_cast<Body*>(closure))(chunk, begin, end);
    };
    return bulk_execute(count, grain, call_body, &body);
  }

 private:
  friend struct detail::Access;

  Isa isa_ = best_isa();
  Failure failure_;
  ProfileHook profile_hook_ = nullptr;
  void* profile_user_ = nullptr;
  const Executor* executor_ = nullptr;
  ScratchArena scratch_;
};

}  // namespace pluck
