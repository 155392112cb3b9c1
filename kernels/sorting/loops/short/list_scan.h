// SPDX-License-Identifier: Apache-2.0
// An insertion list behind a vector scan, which offers it only the elements that may get in.
#pragma once

#include "kernels/sorting/loops/short/insertion_list.h"

namespace pluck::detail {

inline constexpr bool kHasListScan = PLUCK_HAS_VECTORS && !kPreferSize;
inline constexpr DtypeSet kScanned =
    kBuiltData & (kIntegersOfWidth<1> | kIntegersOfWidth<2> | kFloatsOfWidth<4>);

constexpr std::ptrdiff_t longest_scanned_list(std::ptrdiff_t width) {
  return width == 4 ? tuning::kLongestScannedFloatList : tuning::kLongestScannedList;
}

// Whether `scan_into_list` takes the run, and is then the quickest way to its best `k`.
PLUCK_ALWAYS_INLINE bool is_quick_to_scan(const KeyRun& run, std::ptrdiff_t k) {
  return kHasListScan && run.count >= tuning::kShortestScanned && run.count <= kLongestListedRun &&
         k <= longest_scanned_list(run.step) && is_built_among<kScanned>(run.dtype) &&
         run.step == static_cast<std::ptrdiff_t>(dtype_size(run.dtype)) &&
         (k > tuning::kMostInserted || run.count >= tuning::kScannedPerEntry * k);
}

// Failing that, whether `insert_in_range` is quicker than a bound, a scan and a heap.
PLUCK_ALWAYS_INLINE bool is_quick_to_insert(const KeyRun& run, std::ptrdiff_t k) {
  return fits_list(run, k) &&
         (kPreferSize ||
          (k <= tuning::kMostInserted &&
           run.count <= greater(tuning::kLongestInserted, tuning::kInsertedPerEntry * k)));
}

// Does as `insert_in_range` for the first of the `lines`.
std::ptrdiff_t scan_into_list(const LineTask& line, const KeyRange& range);

}  // namespace pluck::detail
