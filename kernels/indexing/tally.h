// Marking and counting the positions that accepted indices stand for. Outputs have their shapes
// already, and are not empty.
#pragma once

#include "kernels/indexing/index_check.h"

namespace pluck::detail {

// Fills `out` with `values[0]`, then puts `values[1]` at each index along `axis`.
void write_one_hot(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
                   Survey survey, const TensorView& values, int axis, const Tensor& out);

// Sets each element of the 1-d `counts` to the number of indices that stand for it.
void count_indices(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
                   Survey survey, const Tensor& counts);

}  // namespace pluck::detail
