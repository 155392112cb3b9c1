// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_loops.h"

#if (defined(PLUCK_USES_NEON) || defined(PLUCK_USES_SSE2)) && !PLUCK_PREFER_SIZE

#define PLUCK_ISA_SOURCE "kernels/layout/loops/transpose_vectors.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

CopyLoop transpose_loop(Isa isa, const CopyBlock& block, std::uintptr_t /*address_bits*/) {
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) {
    loop = PLUCK_FOR_ISA(isa, shuffle_loop<decltype(bits)>)(block);
    // A block too small for AVX2 may still suit SSE2.
    if (loop == nullptr && isa == Isa::avx2) loop = baseline::shuffle_loop<decltype(bits)>(block);
  });
  return loop;
}

}  // namespace pluck::detail

#endif
