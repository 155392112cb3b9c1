// A `BestK` with its arrays in scratch, which take 8 bytes an entry.
#pragma once

#include "kernels/sorting/loops/best_k.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {

struct Ranking {
  Ranking(ScratchArena& granted, std::ptrdiff_t capacity)
      : keys(take<std::uint32_t>(granted, 2 * capacity)),
        positions(keys + capacity),
        best(keys, positions, capacity) {}

  static ScratchLayout layout(std::ptrdiff_t capacity) { return ScratchLayout().add(capacity, 8); }

  std::uint32_t key(std::ptrdiff_t i) const { return load<std::uint32_t>(keys + i); }
  std::ptrdiff_t position(std::ptrdiff_t i) const { return load<std::int32_t>(positions + i); }

  std::uint32_t* keys;
  std::uint32_t* positions;
  BestK best;
};

}  // namespace pluck::detail
