// Moving the elements at a batch's hits.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/masking/loops/hits.h"

namespace pluck::detail {

// Each hit stands for `length` elements of a built data dtype, `line_step` bytes apart where the
// hits point, and `packed_step` apart where they are packed.
struct HitRun {
  std::ptrdiff_t length;
  std::ptrdiff_t line_step;
  std::ptrdiff_t packed_step;
  std::ptrdiff_t width;
};

// A batch of at least one hit, and where the runs of the two sides start.
struct HitMove {
  Places line;
  Places packed;
  const Hit* hits;
  std::ptrdiff_t count;
};

// packed[i] = line[hits[i]]
void take_hits(const HitMove& move, const HitRun& run);

// line[hits[i]] = packed[i]
void put_hits(const HitMove& move, const HitRun& run);

}  // namespace pluck::detail
