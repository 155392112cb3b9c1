// SPDX-License-Identifier: Apache-2.0
// Moving the elements at a batch's hits, to or from a packed line.
#pragma once

#include "kernels/masking/loops/hits.h"

namespace pluck::detail {

// Each hit stands for `length` elements of a built data dtype, with a step on each side.
struct HitRun {
  std::ptrdiff_t length;
  std::ptrdiff_t sparse_step;
  std::ptrdiff_t packed_step;
  std::ptrdiff_t width;
};

// At least one hit, and where the runs of the two sides start.
struct HitMove {
  StridedPointer sparse;
  StridedPointer packed;
  const Hit* hits;
  std::ptrdiff_t count;
};

// A gather sets packed[i] = sparse[hits[i]], and a scatter the reverse.
template <bool kGather>
void move_hits(const HitMove& move, const HitRun& given);

}  // namespace pluck::detail
