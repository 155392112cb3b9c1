// Turning indices of any dtype into positions, a small tile at a time. Only this code and the check
// know the index dtypes, so the loops that use the positions exist once.
#pragma once

#include "kernels/indexing/loops/index_values.h"

namespace pluck::detail {

// How to read indices that `check_indices` has accepted.
struct IndexCoding {
  Dtype dtype;
  IndexValidity validity;
  IndexPolicy policy;
  // Whether to add to the tile, for the further components of tuples. kSkipped stays.
  bool adds;
  // The size of the axis.
  std::ptrdiff_t limit;
  // What a position is multiplied by.
  std::ptrdiff_t stride;
};

// Sets `tile[i]` to `stride` times the position that index i, of `count` > 0 that lie `step` bytes
// apart, stands for; or to kSkipped.
void decode_indices(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                    std::ptrdiff_t count, std::ptrdiff_t* tile);

// The position that one index stands for, or kSkipped.
std::ptrdiff_t decode_index(const IndexCoding& coding, const Byte* index);

}  // namespace pluck::detail
