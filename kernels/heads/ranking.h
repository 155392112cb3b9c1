// SPDX-License-Identifier: Apache-2.0
// A `BestK` with its arrays in scratch, which take 8 bytes an entry.
#pragma once

#include "kernels/common/running_address.h"
#include "kernels/sorting/loops/best_k.h"
#include "kernels/sorting/loops/short/list_scan.h"
#include "runtime/access.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

// It has room for at least one entry, as `BestK` needs.
struct Ranking {
  // At the start of `granted`.
  Ranking(const ScratchArena& granted, std::ptrdiff_t wanted)
      : keys(pointer_to<std::uint32_t>(
            (address_of(Access::buffer(granted)) + kScratchAlignment - 1) &
            ~(kScratchAlignment - 1))),
        positions(keys + capacity_for(wanted)),
        best(keys, positions, capacity_for(wanted)) {}

  static std::ptrdiff_t capacity_for(std::ptrdiff_t wanted) { return wanted > 0 ? wanted : 1; }
  static ScratchLayout layout(std::ptrdiff_t wanted) {
    return ScratchLayout().add(capacity_for(wanted), 8);
  }

  std::uint32_t key(std::ptrdiff_t i) const { return load<std::uint32_t>(keys + i); }
  std::ptrdiff_t position(std::ptrdiff_t i) const { return load<std::int32_t>(positions + i); }
  // The aligned scratch after the arrays.
  std::uint32_t* rest() const { return positions + best.capacity(); }

  std::uint32_t* keys;
  std::uint32_t* positions;
  BestK best;
};

// Writes only the positions of the best `k` > 0 elements of a run, and returns their number, if a
// list is quicker than a `Ranking`. If not it returns -1. The range suits a list.
PLUCK_ALWAYS_INLINE std::ptrdiff_t list_best(Isa isa, const KeyRun& run, std::ptrdiff_t k,
                                             const KeyRange& range, const Slots& positions) {
  LineTask line;  // NOLINT(*-member-init)
  ask_positions(line, run, k, 0, positions).isa = isa;
  if constexpr (kHasListScan) {
    if (is_quick_to_scan(run, k)) return scan_into_list(line, range);
  }
  return is_quick_to_insert(run, k) ? insert_in_range(line, range) : -1;
}

// For a head that has no use for more than its least scratch.
inline ScratchSize fixed_size(ScratchLayout layout) { return {layout.bytes(), layout.bytes()}; }

}  // namespace pluck::detail
