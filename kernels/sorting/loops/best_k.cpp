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

// Fewer than k blocks hold a greater key than this, so it leaves a scan k blocks of hits at most.
// It goes backwards, since data that needs it mostly rises.
PLUCK_NOINLINE std::uint32_t BestK::kth_block_maximum(Isa isa, const KeyRun& run,
                                                      std::ptrdiff_t block, AnyKey most) {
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
  // With about the root of n / k elements each, the blocks are as many as the hits that they leave.
  std::ptrdiff_t block = tuning::kShortestBoundingBlock;
  while (kHasBlockBound && run.count / block / block > capacity_) block *= 2;
  // A sample lets through about two blocks of sorted data.
  const std::ptrdiff_t usual_hits =
      tuning::kUsualHitsPerEntry * capacity_ + (has_lane_bound(run, capacity_) ? 0 : 2 * block);
  with_start_bound(bound, capacity_, range, [&](KeyRange& bounded) {
    if (!scan(isa, run, bounded, usual_hits) && kHasBlockBound) {
      bounded = {greater<AnyKey>(range.least, kth_block_maximum(isa, run, block, range.most)),
                 range.most};
      scan(isa, run, bounded);
    }
    return size_;
  });
}

void BestK::offer_run(Isa isa, const KeyRun& run, const KeyRange& range) {
  is_sorted_ = run.count > 0 && is_quick_to_insert(run, capacity_) && suits_list(run, range);
  if (!is_sorted_) {
    return scan_from(isa, run, range, static_cast<std::uint32_t>(start_bound(isa, run, capacity_)));
  }
  size_ = list_positions(run, lesser(capacity_, run.count), 0, range, entries_.positions);
  for (std::ptrdiff_t i = 0; i < size_; ++i) {
    const AnyKey key = run.key(load<std::int32_t>(entries_.positions + i));
    store(entries_.keys + i, static_cast<std::uint32_t>(key));
  }
}

}  // namespace pluck::detail
