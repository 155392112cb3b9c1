// Searching a run for the keys in a range, at the speed of a vector scan.
#pragma once

#include "kernels/common/keys/key_run.h"

namespace pluck::detail {

// The first element from number `from` on whose key is in `range`, or `run.count`.
std::ptrdiff_t find_in_range(Isa isa, const KeyRun& run, std::ptrdiff_t from,
                             const KeyRange& range);

}  // namespace pluck::detail
