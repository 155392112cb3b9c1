// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/loops/network/bitonic_sort.h"

#include <limits>

#if defined(PLUCK_USES_NEON) || PLUCK_HAS_AVX2_PATH

#define PLUCK_ISA_SOURCE "kernels/sorting/loops/network/bitonic_sort.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

bool sort_by_network(const LineTask& line) {
  const KeyRun& run = line.run;
  if (line.isa == Isa::scalar || line.isa == Isa::sse2 || line.indices.is_given() ||
      !line.has_best_scratch || dtype_size(run.dtype) != 4 || run.step != 4 ||
      run.count < tuning::kShortestNetwork || run.count > tuning::kLongestNetwork) {
    return false;
  }
  return PLUCK_FOR_ISA(line.isa, bitonic_sort)(line);
}

}  // namespace pluck::detail

#endif
