// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/loops/local_maxima.h"

#include "kernels/heads/each_hit.h"
#include "kernels/heads/loops/map_runs.h"
#include "kernels/heads/ordinals.h"

namespace pluck::detail {
namespace {

// At an edge the step to a neighbour is 0: the cell stands in for it, and never exceeds itself.
struct PeakSearch {
  PeakSearch(const Scores& scores, const KeyRange& range, bool has_diagonals, BestK& ranking)
      : runs(scores), passing(range), maps(scores), best(ranking), diagonals(has_diagonals) {}

  // These take a row of the run, or a place in a row.
  std::ptrdiff_t up(std::ptrdiff_t row) const {
    return runs.top + row > 0 ? -maps.axis[0].step : 0;
  }
  std::ptrdiff_t down(std::ptrdiff_t row) const {
    return runs.top + row + 1 < maps.axis[0].size ? maps.axis[0].step : 0;
  }
  std::ptrdiff_t left(std::ptrdiff_t place) const {
    return place >= runs.depth ? -maps.axis[1].step : 0;
  }
  std::ptrdiff_t right(std::ptrdiff_t place) const {
    return place < runs.row_length - runs.depth ? maps.axis[1].step : 0;
  }

  template <class L>
  bool is_peak(L ordinals, KeyHit hit) const {
    const std::ptrdiff_t row = hit.position / runs.row_length;
    const std::ptrdiff_t place = hit.position % runs.row_length;
    const auto beats = [&](const Byte* at) { return ordinals.beats(at, ordinals.of_key(hit.key)); };
    const auto beside = [&](const Byte* at) {
      return beats(at + left(place)) || beats(at + right(place));
    };
    const Byte* const at = runs.run.at(hit.position);
    return !beside(at) && !beats(at + up(row)) && !beats(at + down(row)) &&
           !(diagonals && (beside(at + up(row)) || beside(at + down(row))));
  }

  // The least key that could get into `best` from element `i` of the run on.
  std::uint32_t least_wanted(std::ptrdiff_t i) const {
    if (!best.full()) return static_cast<std::uint32_t>(passing.least);
    return best.worst_key() + (runs.position(i) >= best.worst().position ? 1 : 0);
  }

  PLUCK_NOINLINE void offer(std::uint32_t key, std::ptrdiff_t i) {
    best.offer(key, runs.position(i));
  }

  MapRuns runs;
  KeyRange passing;
  const Scores& maps;
  BestK& best;
  bool diagonals;
  std::ptrdiff_t found = 0;
};

}  // namespace
}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/heads/loops/local_maxima.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

std::ptrdiff_t find_local_maxima(Isa isa, const Scores& maps, const KeyRange& passing,
                                 bool diagonals, bool counts_all, BestK& best) {
  PeakSearch search(maps, passing, diagonals, best);
  search.runs.each(maps, [&] {
    KeyRange range = passing;
    std::ptrdiff_t next = 0;
    // Rises with each hit, and falls with each element between hits.
    std::ptrdiff_t crowding = 0;
    each_hit(isa, search.runs.run, 0, range, [&](KeyHit hit) {
      crowding = greater<std::ptrdiff_t>(crowding - (hit.position - next), 0);
      std::ptrdiff_t end = 0;
      if (crowding < tuning::kPeakCrowd) {
        crowding += tuning::kPeakHitElements;
      } else {
        end = PLUCK_FOR_ISA(isa, search_crowd)(search, next, hit.position);
      }
      if (end == 0) {
        end = hit.position + 1;
        with_ordinals(maps.dtype, [&](auto ordinals) PLUCK_INLINE_LAMBDA {
          if (!search.is_peak(ordinals, hit)) return;
          search.offer(hit.key, hit.position);
          ++search.found;
        });
      }
      if (!counts_all && best.full()) range.least = search.least_wanted(end - 1);
      return next = end;
    });
  });
  return search.found;
}

}  // namespace pluck::detail
