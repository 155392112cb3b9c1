// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/best_k.h"

#include "kernels/sorting/loops/key_search.h"
#include "kernels/sorting/loops/start_bound.h"

namespace pluck::detail {

bool BestK::scan(Isa isa, const KeyRun& run, KeyRange& range, std::ptrdiff_t most_hits) {
  PLUCK_ASSERT(dtype_size(run.dtype) <= 4);
  size_ = 0;
  const int packed_bits = entries_.packed_bits(dtype_size(run.dtype));
  KeyHit hits[tuning::kTopkHitBatch];
  for (std::ptrdiff_t from = 0;; from = hits[tuning::kTopkHitBatch - 1].position + 1) {
    const std::ptrdiff_t found = find_hits(isa, run, from, range, hits, tuning::kTopkHitBatch);
    for (const KeyHit* hit = hits; hit != hits + found; ++hit) {
      const KeyedPosition entry = KeyedPositions::pack(hit->key, hit->position, packed_bits);
      offer(entry.key, entry.position);
    }
    if (found != tuning::kTopkHitBatch) return true;
    if (kHasBlockBound && (most_hits -= found) < 0) return false;
    // Positions rise, so a tie with the worst cannot get in.
    if (full()) range.raise_above(worst_key() >> packed_bits);
  }
}

// It goes backwards, since data that needs it mostly rises.
PLUCK_NOINLINE std::uint32_t BestK::kth_block_maximum(Isa isa, const KeyRun& run, AnyKey most) {
  const std::ptrdiff_t block = bounding_block(run, capacity_);
  const int packed_bits = entries_.packed_bits(dtype_size(run.dtype));
  size_ = 0;
  for (std::ptrdiff_t from = (run.count - 1) & -block; from >= 0; from -= block) {
    const KeyRun part = {run.at(from), run.step, lesser(block, run.count - from), run.dtype,
                         run.order};
    const KeyedPosition entry =
        KeyedPositions::pack(greatest_key(isa, part, most), from, packed_bits);
    offer(entry.key, entry.position);
  }
  return full() ? worst_key() >> packed_bits : 0;
}

void BestK::scan_from(Isa isa, const KeyRun& run, const KeyRange& range, std::uint32_t bound) {
  const std::ptrdiff_t most_hits = kHasBlockBound ? usual_hits(run, capacity_) : 0;
  with_start_bound(bound, capacity_, range, [&](KeyRange& bounded) {
    if (!scan(isa, run, bounded, most_hits) && kHasBlockBound) {
      bounded = {greater<AnyKey>(range.least, kth_block_maximum(isa, run, range.most)), range.most};
      scan(isa, run, bounded);
    }
    return size_;
  });
}

void BestK::offer_run(Isa isa, const KeyRun& run, const KeyRange& range) {
  const AnyKey bound = start_bound(isa, run, capacity_, range);
  scan_from(isa, run, range, static_cast<std::uint32_t>(bound));
}

}  // namespace pluck::detail
