// SPDX-License-Identifier: Apache-2.0
// Lines to be ordered: where their keys and positions can go, their top-k, and writing the results.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/common/loop.h"
#include "kernels/sorting/slots.h"

namespace pluck::detail {

struct LineTask {
  KeyRun run;
  Slots values;
  Slots indices;
  // The entries to find, and how many of the first of them not to write. 0 < k <= run.count.
  std::ptrdiff_t k;
  std::ptrdiff_t skipped;
  // This line and the evenly spaced ones after it, with the steps of data, values and indices.
  Loop lines;
  // Aligned memory for this line, or null. With `has_best_scratch` it is what the scratch query
  // calls best, otherwise the least.
  Byte* scratch;
  bool has_best_scratch;
  Isa isa;

  bool is_in_place() const { return values.first == run.first; }

  // Moves on by `count` lines, unless that leaves none.
  PLUCK_FAST_INLINE bool advance(std::ptrdiff_t count = 1) {
    if ((lines.size -= count) == 0) return false;
    run.first += count * lines.step[0];
    values.first += count * lines.step[1];
    indices.first += count * lines.step[2];
    return true;
  }

  // Room for k positions among `count`: the indices if they are wanted, else the scratch.
  Slots position_slots(std::ptrdiff_t count) const {
    if (indices.is_given()) return indices;
    return {scratch, position_width(count), position_width(count)};
  }
};

// Orders all `lines`, and uses them up.
using LineMethod = void (*)(LineTask&);

// Whether keys and positions each fit a word. The size-optimized build orders bare positions
// instead.
inline bool fits_words(const KeyRun& run) {
  return !kPreferSize && position_width(run.count) == 4 &&
         !is_among(run.dtype, kBuiltData & dtypes_of_width(8));
}

// The slots as an array of words, or null if they cannot hold one.
inline std::uint32_t* words_in(const Slots& slots) {
  const bool suits = slots.width >= 4 && slots.step == slots.width;
  return suits ? reinterpret_cast<std::uint32_t*>(slots.first) : nullptr;
}

// Writes the `count` elements at the 32-bit positions that lie `step` bytes apart from `order` on,
// and those positions. It goes backwards, so they may be packed at the start of the indices.
void write_line(const LineTask& line, std::ptrdiff_t count, const void* order,
                std::ptrdiff_t step = 4);

// Writes the first k entries of all `lines`, which are not in place.
void topk_of_lines(LineTask& line);

// Writes the best k of one line's elements whose keys are in `range`, or fewer, and returns their
// number. The range reaches the greatest number.
std::ptrdiff_t topk_in_range(LineTask& line, const KeyRange& range);

}  // namespace pluck::detail
