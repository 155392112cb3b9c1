// SPDX-License-Identifier: Apache-2.0
/// @file
/// The context that is passed to every C kernel.
#pragma once

#include <pluck/c/error.h>
#include <pluck/c/executor.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Provides scratch memory and threads to kernels, and records the first failure in a sequence of
/// calls. While it holds a failure, every kernel returns that error immediately, so a sequence
/// needs only one check at its end.
///
/// A context is opaque, is cheap to create, needs no cleanup, and serves one call at a time. The
/// library has no other state, so calls with different contexts can run concurrently, in threads or
/// in interrupt handlers.
///
/// A null context behaves as if it always held PLUCK_ERROR_INVALID_ARGUMENT. A context that is all
/// zeros behaves like `pluck_context_make(NULL, 0)`.
typedef union pluck_context {
  unsigned char opaque[48 + 8 * sizeof(void*)];
  int64_t alignment;
} pluck_context;

/// Creates a context with `bytes` bytes of scratch memory, no executor and the best instruction
/// set. The memory may have any alignment. Pass NULL and 0 for no scratch memory.
pluck_context pluck_context_make(void* scratch, size_t bytes);

/// Returns the code of the first failure, or PLUCK_OK.
pluck_error pluck_context_error(const pluck_context* ctx);
/// Returns the details of the first failure.
pluck_failure pluck_context_failure(const pluck_context* ctx);

/// Clears the failure, so that kernels run again. All settings are kept.
void pluck_context_clear(pluck_context* ctx);

/// Records `failure` unless the context already holds one, and returns the context's error. Use it
/// to report errors from your own steps in a sequence of calls. The strings must outlive the
/// failure.
pluck_error pluck_context_fail(pluck_context* ctx, pluck_failure failure);

/// Replaces the scratch memory. Kernels use its free part, and release that before they return.
void pluck_context_set_scratch(pluck_context* ctx, void* scratch, size_t bytes);

/// Allocates `bytes` bytes of the scratch memory for your own use. Returns null, and allocates
/// nothing, if they do not fit or `alignment` is not a power of two.
void* pluck_scratch_allocate(pluck_context* ctx, size_t bytes, size_t alignment);
/// Returns the number of scratch bytes allocated, including padding.
size_t pluck_scratch_used(const pluck_context* ctx);
/// Returns the number of free scratch bytes.
size_t pluck_scratch_available(const pluck_context* ctx);
/// Frees everything that was allocated after the first `used` bytes.
void pluck_scratch_rewind(pluck_context* ctx, size_t used);

/// Lets large calls split their work across threads. `executor` must stay valid while the context
/// uses it, and null keeps all work on the calling thread. Results never depend on the executor.
void pluck_context_set_executor(pluck_context* ctx, const pluck_executor* executor);

/// Processes the items [begin, end), which form chunk number `chunk` of a range.
typedef void (*pluck_chunk_function)(void* closure, int chunk, ptrdiff_t begin, ptrdiff_t end);

/// Runs `function` over the range [0, count), in parallel if there is an executor. The range is
/// split into chunks of at least `grain` items, numbered in order.
///
/// Returns the number of chunks. That is 0 if `count` is not positive or if `ctx` or `function` is
/// null, and otherwise 1 if there is no executor.
int pluck_context_bulk_execute(const pluck_context* ctx, ptrdiff_t count, ptrdiff_t grain,
                               pluck_chunk_function function, void* closure);

/// Tells a profiling hook whether a kernel is beginning or ending.
typedef uint8_t pluck_profile_event;
enum { PLUCK_PROFILE_BEGIN, PLUCK_PROFILE_END };

/// A profiling hook. `hook` is called with `user`, on the calling thread, when each kernel begins
/// and ends, even if the kernel returns an error. It is not called for a kernel that returns
/// immediately because the context already holds a failure.
typedef struct pluck_profiler {
  void (*hook)(void* user, const char* kernel, pluck_profile_event event);
  void* user;
} pluck_profiler;

/// Sets the profiling hook, or removes it if `profiler` is null. It must stay valid while it is
/// set.
void pluck_context_set_profiler(pluck_context* ctx, const pluck_profiler* profiler);

/// An instruction set for which the kernels have a code path. Results that are specified as exact
/// are the same on all of them. `<pluck/isa.h>` lists the cores that use each.
typedef uint8_t pluck_isa;
enum {
  PLUCK_ISA_SCALAR,
  PLUCK_ISA_SWAR,
  PLUCK_ISA_DSP,
  PLUCK_ISA_HELIUM,
  PLUCK_ISA_NEON,
  PLUCK_ISA_SSE2,
  PLUCK_ISA_AVX2
};

/// Returns the fastest code path that this build has for this CPU.
pluck_isa pluck_best_isa(void);
/// Returns whether this build includes the code path and this CPU can run it.
bool pluck_isa_available(pluck_isa isa);
/// Returns the instruction set's name, such as "helium", or "unknown" for any other value.
const char* pluck_isa_name(pluck_isa isa);

/// Returns the instruction set that kernels use.
pluck_isa pluck_context_isa(const pluck_context* ctx);
/// Selects an instruction set. Returns false, and changes nothing, if it is not available.
bool pluck_context_set_isa(pluck_context* ctx, pluck_isa isa);

#ifdef __cplusplus
}
#endif
