// The best few of short lines, kept in order as they come: it has no set-up to repay.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/sorting/line_task.h"

namespace pluck::detail {

// With one dtype, the size-first build's heap makes its keys without a call, and is quick enough.
inline constexpr bool kHasLists = !kPreferSize || !kHasOneDtype;
inline constexpr DtypeSet kListed = kBuiltData & ~bit_of(Dtype::boolean) &
                                    ~(kPreferSize || tuning::kSmallMemory ? dtypes_of_width(8) : 0);

PLUCK_ALWAYS_INLINE bool fits_list(const KeyRun& run, std::ptrdiff_t k) {
  return kHasLists && k <= tuning::kLongestList && !is_built_among<~kListed>(run.dtype) &&
         position_width(run.count) == 4;
}

// Whether the range leaves out no number for being too great.
inline bool suits_list(const KeyRun& run, const KeyRange& range) {
  const AnyKey all = kAllBits<AnyKey> >> 8 * (sizeof(AnyKey) - dtype_size(run.dtype));
  return range.most >= all - (is_floating(run.dtype) ? 1 : 0);
}

// The top-k of all `lines`, which fit a list and are not in place, among the keys in a range that
// suits one. Least first, that is all keys. Returns the number of entries of the last line.
std::ptrdiff_t insert_in_range(LineTask& line, const KeyRange& range = kAllKeys);

// Likewise for the positions of one run, from entry number `skipped` on.
PLUCK_ALWAYS_INLINE std::ptrdiff_t list_positions(const KeyRun& run, std::ptrdiff_t k,
                                                  std::ptrdiff_t skipped, const KeyRange& range,
                                                  std::uint32_t* positions) {
  LineTask line = {run, {}, word_slots(positions), k, skipped, {1, {}}, nullptr, false, {}};
  return insert_in_range(line, range);
}

}  // namespace pluck::detail
