// Converting between row-major positions in a shape and coordinates. The shape is an attribute, not
// a tensor's, so its sizes and their product, `total`, take 64 bits on any core.
#pragma once

#include "runtime/call.h"

namespace pluck::detail {

// Like `check_indices`, for `length` limits of 64 bits, and with negative indices out of range.
bool check_positions(Call& call, const TensorView& indices, const std::int64_t* limits, int length,
                     Name name);

// The inputs have passed that check. The outputs have their shapes already, and are not empty.
void unravel(const KernelContext& ctx, const TensorView& flat, const IntList& shape,
             std::int64_t total, const Tensor& coordinates);
void ravel(const KernelContext& ctx, const TensorView& coordinates, const IntList& shape,
           std::int64_t total, const Tensor& flat);

}  // namespace pluck::detail
