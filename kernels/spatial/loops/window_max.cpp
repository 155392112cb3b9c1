// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/float_bits.h"
#include "kernels/common/keys/order_keys.h"
#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"
#include "kernels/spatial/loops/pool_block.h"
#include "kernels/spatial/loops/window_max_dsp.h"
#include "platform/vector/scalar.h"

#define PLUCK_ISA_SOURCE "kernels/spatial/loops/window_max.isa.h"
#include "platform/vector/each_isa.h"
// After the loops that it uses.
#include "kernels/spatial/loops/window_max_vfp.h"

namespace pluck::detail {

PoolKernel choose_max_kernel([[maybe_unused]] Isa isa, const Window& window,
                             [[maybe_unused]] std::ptrdiff_t adjacent,
                             [[maybe_unused]] std::uintptr_t address_bits) {
  using namespace baseline;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  PoolKernel kernel = PLUCK_FOR_ISA(isa, vector_max_kernel)(window, adjacent);
  if (PLUCK_HAS_AVX2_PATH && kernel.loop == nullptr) kernel = vector_max_kernel(window, adjacent);
  if (kernel.loop != nullptr) return kernel;
#endif
  if (is_built_among<PLUCK_BUILD_I8>(window.dtype)) {
#if defined(PLUCK_USES_DSP) && !PLUCK_PREFER_SIZE
    if ((address_bits | static_cast<std::size_t>(adjacent)) % 4 == 0) {
      return packed_max_kernel<WordMax<Word>>(window, adjacent);
    }
    return tuned_kernel<WordMax<Byte>>(window);
#else
    return tuned_kernel<ByteMax<OneLane<int32_t>>>(window);
#endif
  }
  if (is_built_among<kHalfDtypes>(window.dtype)) {
    return general_kernel<FloatMax<OneLane<int32_t>, int16_t>>(window);
  }
  if constexpr (!is_built(Dtype::f32)) return {};
#if defined(PLUCK_POOLS_WITH_FPU)
  return fpu_max_kernel(adjacent);
#else
  return tuned_kernel<FloatMax<OneLane<int32_t>, int32_t>>(window);
#endif
}

}  // namespace pluck::detail
