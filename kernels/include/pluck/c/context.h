// C: what every kernel is called with.
#pragma once

#include <pluck/c/error.h>
#include <pluck/c/executor.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Keeps the first failure of a chain of calls, and lends them scratch memory and threads. While it
/// holds a failure, kernels return that error at once, so a chain needs one check at its end.
///
/// It is opaque, cheap to make, and needs no clean-up. The library has no other state, so calls
/// with different contexts may run at once, in threads or interrupt handlers; one context serves
/// one call at a time. A null context acts as one that holds PLUCK_ERROR_INVALID_ARGUMENT for good.
/// One that is all zeros acts as `pluck_context_make(NULL, 0)`.
typedef union pluck_context {
  unsigned char opaque[48 + 8 * sizeof(void*)];
  int64_t alignment;
} pluck_context;

/// A context with `bytes` bytes of scratch memory of any alignment (or NULL and 0), one thread and
/// the best instruction set.
pluck_context pluck_context_make(void* scratch, size_t bytes);

/// The code of the first failure, or PLUCK_OK.
pluck_error pluck_context_error(const pluck_context* ctx);
pluck_failure pluck_context_failure(const pluck_context* ctx);

/// Forgets the failure, so that kernels run again. The settings stay.
void pluck_context_clear(pluck_context* ctx);

/// Records `failure` unless one is held, and returns the context's error. It lets the caller's own
/// steps join a chain. The strings must outlive the failure.
pluck_error pluck_context_fail(pluck_context* ctx, pluck_failure failure);

/// Replaces the scratch memory. Kernels use what is left of it, and give that back as they return.
void pluck_context_set_scratch(pluck_context* ctx, void* scratch, size_t bytes);

/// Takes the next `bytes` bytes of scratch memory for the caller's own use. Returns null, and takes
/// nothing, if they do not fit or `alignment` is no power of two.
void* pluck_scratch_allocate(pluck_context* ctx, size_t bytes, size_t alignment);
/// The bytes taken, padding included, and the bytes left.
size_t pluck_scratch_used(const pluck_context* ctx);
size_t pluck_scratch_available(const pluck_context* ctx);
/// Gives back everything past the first `used` bytes.
void pluck_scratch_rewind(pluck_context* ctx, size_t used);

/// Lets large calls split their work. `executor` must outlive its use; null is serial. Results
/// never depend on it.
void pluck_context_set_executor(pluck_context* ctx, const pluck_executor* executor);

/// Handles the items [begin, end), which are chunk number `chunk` of a range.
typedef void (*pluck_chunk_function)(void* closure, int chunk, ptrdiff_t begin, ptrdiff_t end);

/// Splits [0, count) into chunks of at least `grain` items, numbered in order, and runs `function`
/// on each through the executor. Returns their number: 1 without an executor, and 0 if `count` is
/// not positive or `ctx` or `function` is null.
int pluck_context_bulk_execute(const pluck_context* ctx, ptrdiff_t count, ptrdiff_t grain,
                               pluck_chunk_function function, void* closure);

typedef uint8_t pluck_profile_event;
enum { PLUCK_PROFILE_BEGIN, PLUCK_PROFILE_END };

/// `hook` is called with `user` as each kernel begins and ends, refused or not, on the calling
/// thread. A kernel that returns at once, because the context holds a failure, does not call it.
typedef struct pluck_profiler {
  void (*hook)(void* user, const char* kernel, pluck_profile_event event);
  void* user;
} pluck_profiler;

/// `profiler` must outlive its use; null removes it.
void pluck_context_set_profiler(pluck_context* ctx, const pluck_profiler* profiler);

/// An instruction set that kernels have a path for. Exact results are the same on all.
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

/// The fastest path that this build has for this CPU.
pluck_isa pluck_best_isa(void);
/// Whether this build has the path and this CPU can run it.
bool pluck_isa_available(pluck_isa isa);
/// The name, such as "helium"; "unknown" for any other value.
const char* pluck_isa_name(pluck_isa isa);

/// The instruction set that kernels use.
pluck_isa pluck_context_isa(const pluck_context* ctx);
/// Chooses another one. Returns false, and changes nothing, unless it is available.
bool pluck_context_set_isa(pluck_context* ctx, pluck_isa isa);

#ifdef __cplusplus
}
#endif
