// Counting a tensor's non-zero elements, and listing their coordinates.
#pragma once

#include <pluck/context.h>

#include "kernels/masking/loops/hit_coordinates.h"

namespace pluck::detail {

std::ptrdiff_t count_nonzeros(const KernelContext& ctx, const TensorView& data);

// Writes the coordinates of the first `limit` non-zero elements of `data`, which is neither empty
// nor 0-d. `limit` is positive, and `takes_all` says that there are no more than that. Returns the
// number written, or any greater one up to the number of hits.
std::ptrdiff_t list_nonzeros(const KernelContext& ctx, const TensorView& data,
                             const CoordinateList& list, std::ptrdiff_t limit, bool takes_all);

}  // namespace pluck::detail
