// SPDX-License-Identifier: Apache-2.0
// Visiting the few elements of a run that pass a threshold.
#pragma once

#include "kernels/common/tuning.h"
#include "kernels/sorting/loops/key_search.h"

namespace pluck::detail {

// Calls `visit(hit)` for the elements from number `from` on whose keys are in `range`. It returns
// the later position at which to go on. If it narrows the range, a few more hits may still come.
template <std::ptrdiff_t kBatch, class Visit>
PLUCK_ALWAYS_INLINE void each_hit(Isa isa, const KeyRun& run, std::ptrdiff_t from,
                                  const KeyRange& range, KeyHit (&hits)[kBatch], Visit visit) {
  for (std::ptrdiff_t count = kBatch; count == kBatch && from < run.count;) {
    count = find_hits(isa, run, from, range, hits, kBatch);
    for (const KeyHit* hit = hits; hit != hits + count; ++hit) {
      if (hit->position >= from) from = visit(*hit);
    }
  }
}

// Likewise, with the hits on the stack.
template <class Visit>
PLUCK_ALWAYS_INLINE void each_hit(Isa isa, const KeyRun& run, std::ptrdiff_t from,
                                  const KeyRange& range, Visit visit) {
  KeyHit hits[tuning::kHeadHitBatch];
  each_hit(isa, run, from, range, hits, visit);
}

}  // namespace pluck::detail
