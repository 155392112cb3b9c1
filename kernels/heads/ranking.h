// A `BestK` with its arrays in scratch, which take 8 bytes an entry.
#pragma once

#include "kernels/sorting/loops/best_k.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

// It has room for at least one entry, as `BestK` needs.
struct Ranking {
  Ranking(ScratchArena& granted, std::ptrdiff_t wanted)
      : keys(take<std::uint32_t>(granted, 2 * capacity_for(wanted))),
        positions(keys + capacity_for(wanted)),
        best(keys, positions, capacity_for(wanted)) {}

  static std::ptrdiff_t capacity_for(std::ptrdiff_t wanted) { return wanted > 0 ? wanted : 1; }
  static ScratchLayout layout(std::ptrdiff_t wanted) {
    return ScratchLayout().add(capacity_for(wanted), 8);
  }

  std::uint32_t key(std::ptrdiff_t i) const { return load<std::uint32_t>(keys + i); }
  std::ptrdiff_t position(std::ptrdiff_t i) const { return load<std::int32_t>(positions + i); }

  std::uint32_t* keys;
  std::uint32_t* positions;
  BestK best;
};

// For a head that has no use for more than its least scratch.
inline ScratchSize fixed_size(ScratchLayout layout) { return {layout.bytes(), layout.bytes()}; }

}  // namespace pluck::detail
