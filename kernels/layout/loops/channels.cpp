// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/running_address.h"
#include "kernels/layout/loops/copy_block.h"

#define PLUCK_ISA_SOURCE "kernels/layout/loops/channels.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

CopyLoop channel_loop(Isa isa, const CopyBlock& block) {
  if (block.inner.to_step != block.width || block.outer.from_step != block.width) return nullptr;
  CopyLoop loop = nullptr;
  with_width<kCopiedDtypes>(block.width, [&](auto bits) {
    if constexpr (sizeof bits < 8) {
      loop = PLUCK_FOR_ISA(isa, pixel_loop<decltype(bits)>)(block);
      // Planes too short for AVX2 may still suit SSE2.
      if (loop == nullptr && isa == Isa::avx2) loop = baseline::pixel_loop<decltype(bits)>(block);
    }
  });
  return loop;
}

}  // namespace pluck::detail
