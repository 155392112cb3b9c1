// SPDX-License-Identifier: Apache-2.0
// Turning indices of any dtype and value into positions. Only this code and the check know the
// index dtypes: the loops that use the positions know their width at most.
#pragma once

#include "kernels/indexing/loops/index_values.h"

namespace pluck::detail {

// How to read indices that `check_indices` has accepted for an axis of size `limit`.
struct IndexCoding {
  Dtype dtype;
  IndexPolicy policy;
  std::ptrdiff_t limit;
};

// The position that one index stands for, or kSkipped.
std::ptrdiff_t decode_index(const IndexCoding& coding, const Byte* index);

// Sets `tile[i]` to `stride` times the position of index i, of `count` that lie `step` bytes apart;
// or to kSkipped. If it `adds`, for the further components of tuples, kSkipped stays.
void decode_indices(const IndexCoding& coding, std::ptrdiff_t stride, bool adds,
                    const Byte* indices, std::ptrdiff_t step, std::ptrdiff_t count,
                    std::ptrdiff_t* tile);

}  // namespace pluck::detail
