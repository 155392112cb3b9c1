// SPDX-License-Identifier: Apache-2.0
// Searching a run for the keys in a range, at the speed of a vector scan.
#pragma once

#include "kernels/common/keys/key_run.h"

namespace pluck::detail {

struct KeyHit {
  std::ptrdiff_t position;
  // Of a 64-bit key, the lower half.
  std::uint32_t key;
};

// Writes the first elements from number `from` on whose keys are in `range`, at most `room` > 0 of
// them, and returns how many.
std::ptrdiff_t find_hits(Isa isa, const KeyRun& run, std::ptrdiff_t from, const KeyRange& range,
                         KeyHit* hits, std::ptrdiff_t room);

// The position of the first such element, or `run.count`.
inline std::ptrdiff_t find_in_range(Isa isa, const KeyRun& run, std::ptrdiff_t from,
                                    const KeyRange& range) {
  KeyHit hit;
  return find_hits(isa, run, from, range, &hit, 1) != 0 ? hit.position : run.count;
}

}  // namespace pluck::detail
