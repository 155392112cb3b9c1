// SPDX-License-Identifier: Apache-2.0
#include "kernels/bindings/c/bridge.h"

PLUCK_SAME_VALUE(PLUCK_ISA_SCALAR, Isa::scalar);
PLUCK_SAME_VALUE(PLUCK_ISA_SWAR, Isa::swar);
PLUCK_SAME_VALUE(PLUCK_ISA_DSP, Isa::dsp);
PLUCK_SAME_VALUE(PLUCK_ISA_HELIUM, Isa::helium);
PLUCK_SAME_VALUE(PLUCK_ISA_NEON, Isa::neon);
PLUCK_SAME_VALUE(PLUCK_ISA_SSE2, Isa::sse2);
PLUCK_SAME_VALUE(PLUCK_ISA_AVX2, Isa::avx2);
PLUCK_SAME_VALUE(PLUCK_PROFILE_BEGIN, ProfileEvent::begin);
PLUCK_SAME_VALUE(PLUCK_PROFILE_END, ProfileEvent::end);

using namespace pluck;
using namespace pluck::detail;

namespace {

// For reading only. Of a zeroed context, all but the failure's details and the ISA are right.
const KernelContext& context(const pluck_context* ctx) { return *held<KernelContext>(ctx); }

void call_profiler(void* user, const char* kernel, ProfileEvent event) {
  const auto& profiler = *static_cast<const pluck_profiler*>(user);
  if (profiler.hook == nullptr) return;
  profiler.hook(profiler.user, kernel, static_cast<pluck_profile_event>(event));
}

}  // namespace

pluck_context pluck_context_make(void* scratch, size_t bytes) {
  return hold<pluck_context>(KernelContext(scratch, bytes));
}

pluck_error pluck_context_error(const pluck_context* ctx) {
  return static_cast<pluck_error>(ctx != nullptr ? context(ctx).error() : Error::invalid_argument);
}

pluck_failure pluck_context_failure(const pluck_context* ctx) {
  if (ctx == nullptr) return to_c(Failure{Error::invalid_argument, false, "", "ctx"});
  return to_c(is_zeroed(ctx) ? Failure() : context(ctx).failure());
}

void pluck_context_clear(pluck_context* ctx) {
  if (ctx != nullptr) context_of(ctx).clear();
}

pluck_error pluck_context_fail(pluck_context* ctx, pluck_failure failure) {
  if (ctx != nullptr) context_of(ctx).fail(from_c(failure));
  return pluck_context_error(ctx);
}

void pluck_context_set_scratch(pluck_context* ctx, void* scratch, size_t bytes) {
  if (ctx != nullptr) context_of(ctx).set_scratch(scratch, bytes);
}

void* pluck_scratch_allocate(pluck_context* ctx, size_t bytes, size_t alignment) {
  return ctx != nullptr ? context_of(ctx).scratch().allocate(bytes, alignment) : nullptr;
}

size_t pluck_scratch_used(const pluck_context* ctx) {
  return ctx != nullptr ? context(ctx).scratch().used() : 0;
}

size_t pluck_scratch_available(const pluck_context* ctx) {
  return ctx != nullptr ? context(ctx).scratch().available() : 0;
}

void pluck_scratch_rewind(pluck_context* ctx, size_t used) {
  if (ctx != nullptr) context_of(ctx).scratch().rewind(used);
}

pluck_executor pluck_executor_make(pluck_run_tasks run, void* self, int concurrency) {
  return hold<pluck_executor>(Executor{run, self, concurrency});
}

pluck_executor pluck_executor_with_min_chunk_cost(const pluck_executor* executor, ptrdiff_t cost) {
  Executor copy = executor != nullptr ? *held<Executor>(executor) : Executor();
  copy.min_chunk_cost = cost;
  return hold<pluck_executor>(copy);
}

void pluck_context_set_executor(pluck_context* ctx, const pluck_executor* executor) {
  if (ctx != nullptr) context_of(ctx).set_executor(held<Executor>(executor));
}

int pluck_context_bulk_execute(const pluck_context* ctx, ptrdiff_t count, ptrdiff_t grain,
                               pluck_chunk_function function, void* closure) {
  if (ctx == nullptr || function == nullptr) return 0;
  return context(ctx).bulk_execute(count, grain, function, closure);
}

void pluck_context_set_profiler(pluck_context* ctx, const pluck_profiler* profiler) {
  if (ctx == nullptr) return;
  context_of(ctx).set_profile_hook(profiler != nullptr ? call_profiler : nullptr,
                                   const_cast<pluck_profiler*>(profiler));
}

pluck_isa pluck_best_isa() { return static_cast<pluck_isa>(best_isa()); }
bool pluck_isa_available(pluck_isa isa) { return isa_available(static_cast<Isa>(isa)); }
const char* pluck_isa_name(pluck_isa isa) { return isa_name(static_cast<Isa>(isa)); }

pluck_isa pluck_context_isa(const pluck_context* ctx) {
  return static_cast<pluck_isa>(ctx == nullptr || is_zeroed(ctx) ? best_isa() : context(ctx).isa());
}

bool pluck_context_set_isa(pluck_context* ctx, pluck_isa isa) {
  return ctx != nullptr && context_of(ctx).set_isa(static_cast<Isa>(isa));
}
