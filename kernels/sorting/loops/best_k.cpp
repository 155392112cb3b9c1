#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/sorting_tuning.h"

#include "kernels/sorting/loops/key_search.h"
#include "kernels/sorting/loops/start_bound.h"

namespace pluck::detail {

void BestK::scan(Isa isa, const KeyRun& run, KeyRange& range) {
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
    if (found != tuning::kTopkHitBatch) return;
    // Positions rise, so a tie with the worst cannot get in.
    if (full()) range.raise_above(worst_key() >> packed_bits);
  }
}

void BestK::offer_run(Isa isa, const KeyRun& run, const KeyRange& range) {
  with_start_bound(isa, run, capacity_, range, [&](KeyRange& bounded) {
    scan(isa, run, bounded);
    return size_;
  });
}

}  // namespace pluck::detail
