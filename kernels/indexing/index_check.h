// Judging a whole tensor of indices before anything is written.
#pragma once

#include "kernels/indexing/loops/index_values.h"
#include "runtime/call.h"

namespace pluck::detail {

// Fails with `invalid_argument` if the policy holds no OutOfRange value.
inline bool check_policy(Call& call, const IndexPolicy& policy) {
  return PLUCK_LIKELY(policy.out_of_range <= OutOfRange::clamp) ||
         call.fail(Error::invalid_argument, "out_of_range",
                   static_cast<std::ptrdiff_t>(policy.out_of_range));
}

// The axes that a tensor of indices refers to. With a `length` above 1, its last axis holds tuples
// of that length, and component i refers to an axis of size `sizes[i]`.
struct IndexLimits {
  const std::ptrdiff_t* sizes;
  int length;
};

// Fails with the first index, in row-major order, that `policy` refuses. Otherwise lowers
// `validity` to what it found, if that is worse. Call it after every other check.
bool check_indices(Call& call, const TensorView& indices, IndexLimits limits, IndexPolicy policy,
                   IndexValidity& validity, Name name = "indices");

// Whether `indices` are dense, few, and all in [0, limit).
bool are_few_positions(const TensorView& indices, std::ptrdiff_t limit);

// `check_indices` for one axis, of size `limit`.
PLUCK_FAST_INLINE bool check_indices(Call& call, const TensorView& indices,
                                     const std::ptrdiff_t& limit, IndexPolicy policy,
                                     IndexValidity& validity, Name name = "indices") {
  return (!kPreferSize && are_few_positions(indices, limit)) ||
         check_indices(call, indices, {&limit, 1}, policy, validity, name);
}

// Fails with `index_out_of_range` for the element of `indices` at `index`, which is number
// `position`.
PLUCK_COLD bool refuse_index(Call& call, const TensorView& indices, const Byte* index,
                             std::ptrdiff_t limit, std::ptrdiff_t position, Name name);

}  // namespace pluck::detail
