// SPDX-License-Identifier: Apache-2.0
// Converting between row-major positions in a shape and coordinates. The shape is an attribute, not
// a tensor's, so its sizes and their product, `total`, take 64 bits on any core.
#pragma once

#include "kernels/indexing/index_check.h"

namespace pluck::detail {

// `check_positions` without the quick test.
bool check_each_position(Call& call, const TensorView& indices, const std::int64_t* limits,
                         int length, Name name);

// Like `check_tuples`, for `length` limits of 64 bits, of which none is above `greatest`, and with
// negative indices out of range.
PLUCK_ALWAYS_INLINE bool check_positions(Call& call, const TensorView& indices,
                                         const std::int64_t* limits, int length,
                                         std::int64_t greatest, Name name) {
  return (kTestsQuickly && (length == 1 || length == 2) && greatest <= PTRDIFF_MAX &&
          are_positions(call.context(), indices, static_cast<std::ptrdiff_t>(limits[0]),
                        static_cast<std::ptrdiff_t>(limits[length - 1]))) ||
         check_each_position(call, indices, limits, length, name);
}

// The inputs have passed that check. The outputs have their shapes already, and are not empty.
void unravel(const KernelContext& ctx, const TensorView& flat, const IntList& shape,
             std::int64_t total, const Tensor& coordinates);
void ravel(const KernelContext& ctx, const TensorView& coordinates, const IntList& shape,
           std::int64_t total, const Tensor& flat);

}  // namespace pluck::detail
