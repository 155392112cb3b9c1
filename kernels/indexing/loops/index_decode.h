// Turning indices of any dtype into positions, a small tile at a time. Only this code and the check
// know the index dtypes, so the loops that use the positions exist once.
#pragma once

#include <pluck/dtype.h>
#include <pluck/index_policy.h>

#include "platform/compiler.h"

namespace pluck::detail {

// The entries of a tile on the stack.
inline constexpr std::ptrdiff_t kIndexTile = kWideRegisters ? 256 : 20;

// Stands in a tile for an index that the policy skips.
inline constexpr std::ptrdiff_t kSkipped = PTRDIFF_MIN;

// How to read indices that `check_indices` has accepted.
struct IndexCoding {
  Dtype dtype;
  IndexPolicy policy;
  // Whether the survey found indices to skip or clamp.
  bool has_strays;
  // The size of the axis.
  std::ptrdiff_t limit;
  // What a position is multiplied by.
  std::ptrdiff_t stride;
};

// Sets `tile[i]` to `stride` times the position that index i, of `count` > 0 that lie `step` bytes
// apart, stands for; or to kSkipped.
void decode_indices(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                    std::ptrdiff_t count, std::ptrdiff_t* tile);

// Likewise, but adds to `tile[i]`, for the further components of tuples. kSkipped stays.
void add_decoded_indices(const IndexCoding& coding, const Byte* indices, std::ptrdiff_t step,
                         std::ptrdiff_t count, std::ptrdiff_t* tile);

}  // namespace pluck::detail
