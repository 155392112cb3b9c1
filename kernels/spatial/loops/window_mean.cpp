// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/to_float.h"
#include "kernels/spatial/loops/byte_mean.h"
#include "kernels/spatial/loops/half_pixels.h"
#include "kernels/spatial/loops/window_mean_dsp.h"
#include "platform/vector/scalar.h"
#include "runtime/dtype_sets.h"

#define PLUCK_ISA_SOURCE "kernels/spatial/loops/window_mean.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {

PoolKernel choose_mean_kernel([[maybe_unused]] Isa isa, const Window& window,
                              std::ptrdiff_t adjacent,
                              [[maybe_unused]] std::uintptr_t address_bits) {
  using namespace baseline;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  PoolKernel kernel = PLUCK_FOR_ISA(isa, vector_mean_kernel)(window, adjacent);
  if (PLUCK_HAS_AVX2_PATH && kernel.loop == nullptr) kernel = vector_mean_kernel(window, adjacent);
  if (kernel.loop != nullptr) return kernel;
#endif
  if (is_built_among<PLUCK_BUILD_I8>(window.dtype)) {
#if defined(PLUCK_USES_DSP) && !PLUCK_PREFER_SIZE
    if ((address_bits | static_cast<std::size_t>(adjacent)) % 4 == 0)
      return tuned_kernel<WordMean>(window);
#endif
    return tuned_kernel<ByteMean<OneLane<int32_t>>>(window);
  }
  if (is_built_among<kHalfDtypes>(window.dtype)) return {pool_in_parts<HalfMean>, 1, false};
  if constexpr (!is_built(Dtype::f32)) return {};
  using Mean = FloatMean<OneLane<float>>;
  if (!kHasFloatVectors && !kPreferSize && !PLUCK_THUMB1 && adjacent >= 4) {
    return four_wide_kernel<Mean>(window);
  }
  return tuned_kernel<Mean>(window);
}

}  // namespace pluck::detail
