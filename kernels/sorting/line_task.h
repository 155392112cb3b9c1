// One line to be ordered: where its keys and positions can go, its top-k, and writing its result.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/sorting/loops/keyed_positions.h"
#include "kernels/sorting/slots.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {

struct LineTask {
  KeyRun run;
  Slots values;
  Slots indices;
  // The entries to write; for kthvalue, the number of the one entry. 0 < k <= run.count.
  std::ptrdiff_t k;
  // Aligned memory for this line, or null. With `has_best_scratch` it is what the scratch query
  // calls best, otherwise the least.
  Byte* scratch;
  bool has_best_scratch;
  Isa isa;

  bool is_in_place() const { return values.first == run.first; }

  // Room for k positions among `count`: the indices if they are wanted, else the scratch.
  Slots position_slots(std::ptrdiff_t count) const {
    if (indices.is_given()) return indices;
    return {scratch, position_width(count), position_width(count)};
  }
};

// One algorithm for a line. An op chooses it once, since all lines of a call are alike.
using LineMethod = void (*)(const LineTask&);

// Whether keys and positions each fit a word. The size-first build orders bare positions instead.
inline bool fits_words(const KeyRun& run) {
  return !kPreferSize && position_width(run.count) == 4 &&
         !is_among(run.dtype, kBuiltData & dtypes_of_width(8));
}

using StackWords = std::uint32_t[tuning::kSortStackWords];

// Finds room for `line.k` entries of a line that `fits_words`: on the stack, in the scratch, or in
// the outputs before they are written. Either array is null if there is none. A line in place gets
// two arrays, neither of them its values.
KeyedPositions find_words(const LineTask& line, StackWords& stack);

// Whether the line `fits_words`, and `find_words` finds them.
bool has_words(const LineTask& line);

// Writes the `count` elements at the 32-bit positions that lie `step` bytes apart from `order` on,
// and those positions. It goes backwards, so they may be packed at the start of the indices.
void write_line(const LineTask& line, std::ptrdiff_t count, const void* order,
                std::ptrdiff_t step = 4);

// The quickest way to write the first k entries of such lines, which are not in place.
LineMethod choose_topk(const LineTask& line);

// Writes the best k of the elements whose keys are in `range`, or fewer, and returns their number.
std::ptrdiff_t topk_in_range(const LineTask& line, const KeyRange& range);

}  // namespace pluck::detail
