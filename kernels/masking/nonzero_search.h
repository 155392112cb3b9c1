// SPDX-License-Identifier: Apache-2.0
// Listing the coordinates of a tensor's non-zero elements.
#pragma once

#include <pluck/context.h>

#include "kernels/masking/loops/hit_coordinates.h"

namespace pluck::detail {

std::ptrdiff_t count_nonzeros(const KernelContext& ctx, const TensorView& data);

// Writes the coordinates of the first `limit` > 0 non-zero elements of `data`, which is neither
// empty nor 0-d, and returns their number. `takes_all` says that there are no more than that.
std::ptrdiff_t list_nonzeros(const KernelContext& ctx, const TensorView& data,
                             const CoordinateList& list, std::ptrdiff_t limit, bool takes_all);

}  // namespace pluck::detail
