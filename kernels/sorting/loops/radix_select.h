// Selection in linear time, without scratch.
#pragma once

#include "kernels/common/keys/key_run.h"

namespace pluck::detail {

// The position of entry number `k` of the sorted run, where 0 < k <= run.count.
std::ptrdiff_t radix_select(Isa isa, const KeyRun& run, std::ptrdiff_t k);

}  // namespace pluck::detail
