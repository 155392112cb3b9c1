// SPDX-License-Identifier: Apache-2.0
// One call of a kernel: the checks that all kernels share, and how they fail.
//
// Every check returns whether the call may go on, so an op reads as one condition:
//
//     Call call(ctx, "gather");
//     if (plan(call, ...) && call.output(*out, shape, role, "out") && check_indices(call, ...)) {
//       set_shape(*out, shape);
//       run(...);
//     }
//     return call.finish();
//
// Inputs come first, then outputs, then scratch: each is tested for overlap with those before it.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/kernel_info.h>

#include "runtime/dtype_sets.h"
#include "runtime/layout.h"
#include "runtime/overlap.h"

namespace pluck::detail {

// An argument's name. Under PLUCK_NO_MESSAGES it is null, and the text is never emitted.
class Name {
 public:
  PLUCK_ALWAYS_INLINE constexpr Name(const char* text)
      : text_(PLUCK_NO_MESSAGES != 0 ? nullptr : text) {}
  constexpr const char* text() const { return PLUCK_NO_MESSAGES != 0 ? "" : text_; }

 private:
  const char* text_;
};

// Bit i stands for the i-th tensor passed to `Call::input`. Only one output of a call may alias
// any.
using InputSet = std::uint32_t;
inline constexpr InputSet kFirstInput = 1;

class Call {
 public:
  static constexpr int kMaxInputs = kMaxRank + 2;

  // If the context already holds a failure, every tensor check returns false. Left uncleared: the
  // lists fill as the call goes.
  PLUCK_FAST_INLINE Call(KernelContext& ctx, const char* kernel)
      : ctx_(ctx), kernel_(kernel), scratch_mark_(ctx.scratch().used()) {
    if (PLUCK_UNLIKELY(!ctx.ok())) {
      live_dtypes_ = 0;
    } else if (PLUCK_UNLIKELY(Access::profile_hook(ctx) != nullptr)) {
      profile(ProfileEvent::begin);
    }
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  // Ends the call: gives the scratch back, tells the profiler, and returns the context's error.
  PLUCK_FAST_INLINE Error finish() {
    KernelContext& ctx = ctx_;
    Access::used(ctx.scratch()) = scratch_mark_;
    if (PLUCK_UNLIKELY(Access::profile_hook(ctx) != nullptr)) profile(ProfileEvent::end);
    return ctx.error();
  }

  KernelContext& context() const { return ctx_; }

  // Checks that `view` is valid and suits `role`, and remembers it for the overlap checks.
  PLUCK_FAST_INLINE bool input(const TensorView& view, Role role, Name name) {
    *inputs_end_++ = &view;
    return PLUCK_LIKELY(suits(view, role)) || explain(view, role, name);
  }

  // Checks that `axis` lies in [-rank, rank) and makes it non-negative. Rank 0 counts as 1.
  PLUCK_FAST_INLINE bool axis(int& axis, int rank, Name name = "axis") {
    const int axes = greater(rank, 1);
    const int normal = axis < 0 ? axis + axes : axis;
    if (PLUCK_UNLIKELY(static_cast<unsigned>(normal) >= static_cast<unsigned>(axes))) {
      return fail(Error::invalid_axis, name, axis, rank);
    }
    axis = normal;
    return true;
  }

  // `output_dtype` and `place` together.
  PLUCK_ALWAYS_INLINE bool output(Tensor& out, const Shape& shape, Role role, Name name,
                                  InputSet may_alias = 0) {
    return output_dtype(out, role, name) && place(out, shape, name, may_alias);
  }

  // Checks that `out` is valid and suits `role`.
  PLUCK_FAST_INLINE bool output_dtype(const Tensor& out, Role role, Name name) {
    return PLUCK_LIKELY(suits(out, role)) || explain(out, role, name);
  }

  // Checks that `out` is of a built integer dtype that can hold `largest`, which is at least -1.
  bool index_output_dtype(const Tensor& out, std::ptrdiff_t largest, Name name) {
    // Any integer holds 127, and one as wide as a register any position.
    const bool is_ample = !kPreferSize && (largest <= INT8_MAX || width_of(out) >= kPositionBytes);
    return (is_ample && suits(out, kIndices)) || check_index_dtype(out, largest, name);
  }

  // Checks that the integer dtype of `out` can hold `value`.
  bool dtype_holds(const Tensor& out, std::int64_t value, Name name);

  // Checks that `out` can take a result of `shape`, and that those bytes overlap nothing else of
  // the call. It may be exactly one of the inputs in `may_alias`. Changes nothing: see `set_shape`.
  PLUCK_ALWAYS_INLINE bool place(const Tensor& out, const Shape& shape, Name name,
                                 InputSet may_alias) {
    const bool is_apart =
        !kPreferSize && may_alias == kFirstInput && inputs_[0]->data() != out.data();
    if (may_alias != 0 && !is_apart) forget_inputs_in_place(out, shape, may_alias);
    return place(out, shape, name);
  }
  bool place(const Tensor& out, const Shape& shape, Name name);

  // For results whose size depends on the data: places `out` if it is room that can take even
  // `worst`. Otherwise nothing fails; count the result, and `place` that.
  bool try_place(const Tensor& out, const Shape& worst);

  // Takes `size.best` bytes of the context's scratch if it has them, else `size.least`, and checks
  // that they overlap no tensor. `granted` is then an arena over them. See `ScratchLayout`.
  bool scratch(const ScratchSize& size, ScratchArena& granted);

  // Records a failure unless the context holds one, and returns false. `fault` is an `Error`, or
  // `{error, cause}`.
  PLUCK_ALWAYS_INLINE bool fail(Fault fault, Name name, std::ptrdiff_t value = 0,
                                std::ptrdiff_t limit = 0) {
    record(fault, name, value, limit);
    return false;
  }

  // Likewise for numbers that may not fit a register.
  bool fail_wide(Error code, Name name, std::int64_t value, std::int64_t limit = 0);

  // Fail with `invalid_argument` and the value of a float attribute.
  PLUCK_ALWAYS_INLINE bool fail_real(Cause cause, Name name, float value) {
    record_real(cause, name, bit_cast<std::uint32_t>(value));
    return false;
  }
  PLUCK_ALWAYS_INLINE bool fail_nan(Name name) {
    record_real(Cause::bad_real, name, 0x7FC00000);
    return false;
  }

  // Fails with what `shape` carries, if anything.
  PLUCK_ALWAYS_INLINE bool valid_shape(const Shape& shape, Name name) {
    return PLUCK_LIKELY(shape.ok()) || fail_shape(shape, name);
  }

  // These fail with `shape_mismatch`. `axis` is the axis of the tensor `name` whose size is
  // `found`.
  PLUCK_ALWAYS_INLINE bool fail_rank(Name name, int found, int expected) {
    return fail({Error::shape_mismatch, Cause::rank}, name, found, expected);
  }
  PLUCK_FAST_INLINE bool same_rank(int found, int expected, Name name) {
    return PLUCK_LIKELY(found == expected) || fail_rank(name, found, expected);
  }
  PLUCK_FAST_INLINE bool same_size(std::ptrdiff_t found, std::ptrdiff_t expected, Name name,
                                   int axis) {
    return PLUCK_LIKELY(found == expected) ||
           fail({Error::shape_mismatch, Cause::size, axis}, name, found, expected);
  }
  PLUCK_FAST_INLINE bool size_at_most(std::ptrdiff_t found, std::ptrdiff_t most, Name name,
                                      int axis) {
    return PLUCK_LIKELY(found <= most) ||
           fail({Error::shape_mismatch, Cause::size_too_large, axis}, name, found, most);
  }
  PLUCK_FAST_INLINE bool size_at_least(std::ptrdiff_t found, std::ptrdiff_t least, Name name,
                                       int axis) {
    return PLUCK_LIKELY(found >= least) ||
           fail({Error::shape_mismatch, Cause::size_too_small, axis}, name, found, least);
  }

  // Fails with `shape_mismatch`, and the first rank or size that differs, unless they are equal.
  bool same_shape(const Shape& found, const Shape& expected, Name name);

 private:
  friend class Query;

  bool suits(const TensorView& view, Role role) const {
    return (Access::usable(view) & live_dtypes_ & static_cast<DtypeSet>(role)) != 0;
  }
  PLUCK_COLD void profile(ProfileEvent event) const;
  PLUCK_COLD bool explain(const TensorView& view, Role role, Name name);
  PLUCK_COLD void record(Fault fault, Name name, std::ptrdiff_t value, std::ptrdiff_t limit);
  PLUCK_COLD void record_real(Cause cause, Name name, std::uint32_t bits);
  bool check_index_dtype(const Tensor& out, std::ptrdiff_t largest, Name name);
  void forget_inputs_in_place(const Tensor& out, const Shape& shape, InputSet may_alias);
  bool claim(const TensorView* out, std::uintptr_t begin, std::uintptr_t end, Name name);
  PLUCK_COLD bool claim_exactly(Name name);
  PLUCK_COLD bool fail_shape(const Shape& shape, Name name);

  KernelContext& ctx_;
  const char* kernel_;
  // All dtypes, or none if the context held a failure when the call began.
  DtypeSet live_dtypes_ = kAllDtypes;
  std::size_t scratch_mark_;
  bool is_query_ = false;
  const TensorView** inputs_end_ = inputs_;
  Footprint* claims_end_ = claims_;
  const TensorView* inputs_[kMaxInputs];
  Footprint claims_[kMaxOutputs + 1];
};

// Runs an op's plan for its shape or scratch function: with a context of its own, on views that
// need no data, and whatever dtypes are built.
class Query {
 public:
  Query() { call_.is_query_ = true; }

  Call& call() { return call_; }

  // The planned answer, or the plan's error in its place.
  Shape answer(const Shape& shape) const { return ctx_.ok() ? shape : Shape::failed(ctx_.error()); }
  ScratchSize answer(const ScratchSize& size) const {
    return ctx_.ok() ? size : ScratchSize{0, 0, ctx_.error()};
  }

 private:
  KernelContext ctx_;
  Call call_{ctx_, ""};
};

// The scratch function of a kernel that needs none, given what its shape function says.
inline ScratchSize no_scratch(const Shape& shape) { return {0, 0, shape.error()}; }

}  // namespace pluck::detail
