// Ordering short lines in vectors, without a branch that depends on the data. On a superscalar
// core, a heap or a list spends most of its time on mispredicted branches.
#pragma once

#include "kernels/sorting/line_task.h"
#include "kernels/sorting/sorting_tuning.h"

namespace pluck::detail {

// They take some kilobytes of stack.
inline constexpr bool kHasShortLines =
    PLUCK_HAS_VECTORS && kSuperscalar && !tuning::kSmallMemory && !kPreferSize;

// Whether comparing all pairs of elements is the quickest way to the best `k`.
inline bool is_quick_to_rank(const KeyRun& run, std::ptrdiff_t k) {
  return kHasShortLines && fits_words(run) && run.count <= tuning::kLongestRankSorted &&
         run.count * run.count <= tuning::kRankSortPairsPerEntry * k;
}

inline bool ranks_quicker_than_radix(const KeyRun& run) {
  return is_quick_to_rank(run, run.count) && run.count <= tuning::kRankSortOverRadix;
}

// Writes all positions of a run that `is_quick_to_rank`, best first.
void rank_short_line(Isa isa, const KeyRun& run, std::uint32_t* positions);

// Whether the top-k of many lines like this one is quickest with a line in each lane.
inline bool suits_lanes(const LineTask& line) {
  const KeyRun& run = line.run;
  const bool scans_well = run.step == static_cast<std::ptrdiff_t>(dtype_size(run.dtype));
  return kHasShortLines && line.k <= tuning::kMostInLanes && fits_words(run) &&
         run.dtype != Dtype::boolean && run.step != 0 && !line.is_in_place() &&
         (!scans_well || run.count <= tuning::kLongestInLanes);
}

// Does the top-k of whole groups of the `count` lines from `line` on, which `suits_lanes`, and
// returns how many lines that was. `steps` leads from one line's data, values and indices to the
// next's.
std::ptrdiff_t topk_in_lanes(const LineTask& line, const std::ptrdiff_t (&steps)[3],
                             std::ptrdiff_t count);

}  // namespace pluck::detail
