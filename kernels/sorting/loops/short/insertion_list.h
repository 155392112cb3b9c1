// The best few of a short run, kept in order as they come: it has no set-up to repay.
#pragma once

#include "kernels/common/keys/key_run.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {

// The most entries of a list, for any dtype.
inline constexpr std::ptrdiff_t kLongestList =
    greater(tuning::kMostInserted, tuning::kMostInsertedWide);

inline bool is_quick_to_insert(const KeyRun& run, std::ptrdiff_t k) {
  return kHasWidth<8> && dtype_size(run.dtype) == 8
             ? k <= tuning::kMostInsertedWide && run.count <= tuning::kLongestInsertedWide
             : k <= tuning::kMostInserted && run.count <= tuning::kLongestInserted;
}

// Writes the positions of the best `k` elements, best first, where 0 < k <= run.count and
// kLongestList.
void insert_best(const KeyRun& run, std::ptrdiff_t k, std::uint32_t* positions);

}  // namespace pluck::detail
