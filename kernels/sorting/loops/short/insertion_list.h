// SPDX-License-Identifier: Apache-2.0
// The best few of short lines, kept in order as they come: it has no set-up to repay.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/sorting/line_task.h"

namespace pluck::detail {

// With one dtype, the size-optimized build's heap makes its keys without a call, and is quick
// enough.
inline constexpr bool kHasLists = !kPreferSize || !kHasOneDtype;
inline constexpr DtypeSet kListed = kBuiltData & ~bit_of(Dtype::boolean) &
                                    ~(kPreferSize || tuning::kSmallMemory ? dtypes_of_width(8) : 0);

// An entry may have only 16 bits for a position, but in the size-optimized build.
inline constexpr std::ptrdiff_t kLongestListedRun = kPreferSize ? INT32_MAX : UINT16_MAX;

PLUCK_ALWAYS_INLINE bool fits_list(const KeyRun& run, std::ptrdiff_t k) {
  return kHasLists && k <= tuning::kLongestList && !is_built_among<~kListed>(run.dtype) &&
         run.count <= kLongestListedRun;
}

// Whether the range leaves out no number for being too great.
inline bool suits_list(const KeyRun& run, const KeyRange& range) {
  const AnyKey all = kAllBits<AnyKey> >> 8 * (sizeof(AnyKey) - dtype_size(run.dtype));
  return range.most >= all - (is_floating(run.dtype) ? 1 : 0);
}

// The top-k of all `lines`, which fit a list and are not in place, among the keys in a range that
// suits one. Least first, that is all keys. Returns the number of entries of the last line.
std::ptrdiff_t insert_in_range(LineTask& line, const KeyRange& range = kAllKeys);

// Makes `line` the task of writing only the positions of one run, from entry number `skipped` on.
// It sets only what a list reads: clearing all of it would call `memset`.
PLUCK_ALWAYS_INLINE LineTask& ask_positions(LineTask& line, const KeyRun& run, std::ptrdiff_t k,
                                            std::ptrdiff_t skipped, const Slots& positions) {
  line.run = run;
  line.values.first = nullptr;
  line.indices = positions;
  line.k = k;
  line.skipped = skipped;
  line.lines.size = 1;
  return line;
}

// `insert_in_range` for such a task.
PLUCK_ALWAYS_INLINE std::ptrdiff_t list_positions(const KeyRun& run, std::ptrdiff_t k,
                                                  std::ptrdiff_t skipped, const KeyRange& range,
                                                  std::uint32_t* positions) {
  LineTask line;  // NOLINT(*-member-init)
  return insert_in_range(ask_positions(line, run, k, skipped, word_slots(positions)), range);
}

}  // namespace pluck::detail
