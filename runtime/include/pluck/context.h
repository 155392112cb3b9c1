// What every kernel is called with.
#pragma once

#include <pluck/error.h>
#include <pluck/executor.h>
#include <pluck/isa.h>
#include <pluck/lifetime.h>
#include <pluck/scratch.h>

#include <cstddef>
#include <cstdint>

namespace pluck {

enum class ProfileEvent : std::uint8_t { begin, end };

/// Called as each kernel begins and ends, refused or not, on the calling thread. A kernel that
/// returns at once, because the context already holds a failure, does not call it.
using ProfileHook = void (*)(void* user, const char* kernel, ProfileEvent event);

/// Keeps the first failure of a chain of calls, and lends them scratch memory and threads. While it
/// holds a failure, kernels return that error at once, so a chain needs one check at its end.
///
/// It is cheap to make. The library has no other state, so calls with different contexts may run at
/// once, in threads or interrupt handlers; one context serves one call at a time.
class KernelContext {
 public:
  /// No scratch, one thread, the best instruction set.
  KernelContext() = default;
  /// With `bytes` bytes of scratch memory, of any alignment, which must outlive its use.
  KernelContext(void* scratch, std::size_t bytes) : scratch_(scratch, bytes) {}

  bool ok() const { return failure_.code == Error::ok; }
  /// The code of the first failure, or `Error::ok`.
  Error error() const { return failure_.code; }
  const Failure& failure() const PLUCK_LIFETIME_BOUND { return failure_; }
  /// Forgets the failure, so that kernels run again. The settings stay.
  void clear() { failure_ = Failure(); }
  /// Records `failure` unless one is held, and returns `error()`. It lets the caller's own steps
  /// join a chain. The strings must outlive the failure.
  Error fail(const Failure& failure) {
    if (ok()) failure_ = failure;
    return error();
  }

  /// Replaces the scratch arena.
  KernelContext& set_scratch(void* buffer, std::size_t bytes) PLUCK_LIFETIME_BOUND {
    scratch_ = ScratchArena(buffer, bytes);
    return *this;
  }
  ScratchArena& scratch() PLUCK_LIFETIME_BOUND { return scratch_; }
  const ScratchArena& scratch() const PLUCK_LIFETIME_BOUND { return scratch_; }

  /// Lets large calls split their work. `executor` must outlive its use; null is serial. Results
  /// never depend on it.
  KernelContext& set_executor(const Executor* executor) PLUCK_LIFETIME_BOUND {
    executor_ = executor;
    return *this;
  }
  const Executor* executor() const { return executor_; }

  /// Sets the profiling hook; null removes it. `user` must outlive its use.
  KernelContext& set_profile_hook(ProfileHook hook, void* user = nullptr) PLUCK_LIFETIME_BOUND {
    profile_hook_ = hook;
    profile_user_ = user;
    return *this;
  }

  /// The instruction set that kernels use.
  Isa isa() const { return isa_; }
  /// Chooses another one. Returns false, and changes nothing, unless `isa_available(isa)`.
  bool set_isa(Isa isa) {
    if (!isa_available(isa)) return false;
    isa_ = isa;
    return true;
  }

  /// Handles the items [begin, end), which are chunk number `chunk` of a range.
  using ChunkFunction = void (*)(void* closure, int chunk, std::ptrdiff_t begin,
                                 std::ptrdiff_t end);

  /// Splits [0, count) into at most kMaxChunks chunks of at least `grain` items, numbered in order,
  /// and runs `function` on each through the executor. Returns their number: 0 if `count` is not
  /// positive, 1 without an executor. The same arguments always give the same chunks.
  int bulk_execute(std::ptrdiff_t count, std::ptrdiff_t grain, ChunkFunction function,
                   void* closure) const;

  /// Likewise, for a callable `body(chunk, begin, end)`.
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
