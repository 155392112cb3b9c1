// SPDX-License-Identifier: Apache-2.0
// The loops of bincount, for the kernels that count labels.
#pragma once

#include "kernels/indexing/index_check.h"

namespace pluck::detail {

// Sets each element of the 1-d `counts`, which is not empty, to the number of indices that stand
// for it. The indices have been checked.
void bincount(const KernelContext& ctx, const TensorView& indices, IndexPolicy policy,
              IndexValidity validity, const Tensor& counts);

}  // namespace pluck::detail
