// Shortcuts for the commonest indexed calls, whose fixed cost would otherwise exceed their work:
// dense tensors that do not touch, and indices as wide as a register that are plain positions.
//
// Each either does the whole call or returns false with nothing changed. It reports no errors: a
// call that is in any doubt takes the general path, which says what is wrong.
#pragma once

#include <pluck/context.h>
#include <pluck/index_policy.h>
#include <pluck/tensor.h>

namespace pluck::detail {

// gather without batch_dims.
bool try_dense_gather(const KernelContext& ctx, const TensorView& data, const TensorView& indices,
                      int axis, Tensor& out, IndexPolicy policy);

// gather_elements along the last axis, with indices as large as the data on the others.
bool try_dense_gather_elements(const KernelContext& ctx, const TensorView& data,
                               const TensorView& indices, int axis, Tensor& out,
                               IndexPolicy policy);

// scatter_slices that replaces in place.
bool try_dense_update(const KernelContext& ctx, const TensorView& data, const TensorView& indices,
                      const TensorView& updates, int axis, const Tensor& out, IndexPolicy policy);

}  // namespace pluck::detail
