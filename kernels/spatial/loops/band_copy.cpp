// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/loops/band_copy.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/running_address.h"

#if PLUCK_HAS_VECTORS
#define PLUCK_ISA_SOURCE "kernels/spatial/loops/band_copy.isa.h"
#include "platform/vector/each_isa.h"
#endif

namespace pluck::detail {

void copy_band([[maybe_unused]] Isa isa, [[maybe_unused]] const ImageBlock& block,
               [[maybe_unused]] std::ptrdiff_t width) {
#if PLUCK_HAS_VECTORS
  with_width<kBuiltData&(kSingleDtypes | PLUCK_BUILD_I8)>(
      width, [&](auto bits) PLUCK_INLINE_LAMBDA {
        PLUCK_FOR_ISA(isa, copy_elements<decltype(bits)>)(block);
      });
#endif
}

}  // namespace pluck::detail
