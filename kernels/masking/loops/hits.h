// SPDX-License-Identifier: Apache-2.0
// Finding and counting the hits of a line: the elements that pass a test.
#pragma once

#include <pluck/dtype.h>
#include <pluck/isa.h>

#include "kernels/common/strided_pointer.h"

namespace pluck::detail {

// A hit's position, counted from the start of its batch, and below kBatchSpan.
using Hit = std::uint16_t;
inline constexpr std::ptrdiff_t kBatchSpan = 1 << 15;

// Finders look at the room left only between blocks, so a list has this many entries to spare.
#if defined(PLUCK_USES_NEON) || defined(PLUCK_USES_SSE2)
inline constexpr std::ptrdiff_t kHitSlack = 72;
#else
inline constexpr std::ptrdiff_t kHitSlack = PLUCK_HAS_VECTORS ? 32 : 20;
#endif

struct HitList {
  Hit* end;
  const Hit* full;
};

// At least one element.
struct ScanLine {
  StridedPointer at;
  std::ptrdiff_t length;
  // A test that compares each element takes the one this many bytes before it. For other tests it
  // equals the step.
  std::ptrdiff_t back;
  Dtype dtype;
};

// The loops of one test, for one dtype and instruction set.
struct HitTest {
  // Appends the line's hits to a list that is not full, numbering its first element `position`.
  // Stops early once the list is full, and returns how many elements it has tested.
  std::ptrdiff_t (*find)(const ScanLine& line, HitList& list, unsigned position);
  // Takes constant time if the step is 0.
  std::ptrdiff_t (*count)(const ScanLine& line);
};

// For a built data dtype. NaN and subnormals are non-zero, and -0 is zero.
HitTest nonzero_test(Isa isa, Dtype dtype);

// For a mask dtype: the true elements.
HitTest mask_test(Isa isa);

// For a built data dtype: the elements whose order key differs from that of the one `back`.
HitTest change_test(Isa isa, Dtype dtype);

// The hits `start + hits[i]`, which ascend and follow `before` others. There is at least one, and
// the entry after them may be overwritten.
struct HitBatch {
  Hit* hits;
  std::ptrdiff_t count;
  std::ptrdiff_t start;
  std::ptrdiff_t before;
};

}  // namespace pluck::detail
