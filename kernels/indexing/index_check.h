// SPDX-License-Identifier: Apache-2.0
// Checking a whole tensor of indices before anything is written.
#pragma once

#include "kernels/common/loop_nest.h"
#include "kernels/common/split_moves.h"
#include "kernels/indexing/loops/index_values.h"
#include "runtime/call.h"

namespace pluck::detail {

// Fails with `invalid_argument` if the policy holds no OutOfRange value.
inline bool check_policy(Call& call, const IndexPolicy& policy) {
  return PLUCK_LIKELY(policy.out_of_range <= OutOfRange::clamp) ||
         call.fail(Error::invalid_argument, "out_of_range",
                   static_cast<std::ptrdiff_t>(policy.out_of_range));
}

// Whether threads may share a call's indices, which the direct ways for dense calls do not offer.
inline bool may_split(const KernelContext& ctx) {
  return !kPreferSize && kSplitsMoves && ctx.executor() != nullptr;
}

// `nest.add_outer(loop)`, in one copy for the check and the job.
void add_loop(LoopNest& nest, const Loop& loop);

// The quickest test: whether `indices` are dense and lie alternately in [0, even) and [0, odd).
// False may mean that it cannot tell.
bool are_positions(const KernelContext& ctx, const TensorView& indices, std::ptrdiff_t even,
                   std::ptrdiff_t odd);

// Without vectors that test saves too little for its flash.
inline constexpr bool kTestsQuickly = !kPreferSize || PLUCK_HAS_VECTORS;

// `check_indices` without the quick test.
bool check_each_index(Call& call, const TensorView& indices, std::ptrdiff_t limit,
                      IndexPolicy policy, IndexValidity& validity, Name name);

// Fails with the first index, in row-major order, that `policy` rejects for an axis of size
// `limit`. Otherwise lowers `validity` to what it found, if that is worse. Call it after every
// other check.
PLUCK_ALWAYS_INLINE bool check_indices(Call& call, const TensorView& indices, std::ptrdiff_t limit,
                                       IndexPolicy policy, IndexValidity& validity,
                                       Name name = "indices") {
  return (kTestsQuickly && PLUCK_LIKELY(are_positions(call.context(), indices, limit, limit))) ||
         check_each_index(call, indices, limit, policy, validity, name);
}

// `check_indices` for indices whose last axis holds tuples, if their `length` is above 1. Component
// i refers to an axis of size `sizes[i]`.
bool check_each_tuple(Call& call, const TensorView& indices, const std::ptrdiff_t* sizes,
                      int length, IndexPolicy policy, IndexValidity& validity, Name name);
PLUCK_ALWAYS_INLINE bool check_tuples(Call& call, const TensorView& indices,
                                      const std::ptrdiff_t* sizes, int length, IndexPolicy policy,
                                      IndexValidity& validity, Name name = "indices") {
  if (length == 1) return check_indices(call, indices, sizes[0], policy, validity, name);
  return (kTestsQuickly && length == 2 &&
          are_positions(call.context(), indices, sizes[0], sizes[1])) ||
         check_each_tuple(call, indices, sizes, length, policy, validity, name);
}

// Fails with `index_out_of_range` for the element of `indices` at `index`, which is number
// `position`.
PLUCK_COLD bool reject_index(Call& call, const TensorView& indices, const Byte* index,
                             std::ptrdiff_t limit, std::ptrdiff_t position, Name name);

}  // namespace pluck::detail
