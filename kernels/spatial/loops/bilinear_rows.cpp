// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/loops/bilinear_rows.h"

#include "kernels/spatial/loops/bilinear_steps_helium.h"
#include "kernels/spatial/loops/half_pixels.h"
#include "platform/vector/float/float_ops.h"
#include "runtime/dtype_sets.h"

#define PLUCK_ISA_SOURCE "kernels/spatial/loops/bilinear_rows.isa.h"
#include "platform/vector/each_isa.h"
// After the blends that it uses.
#include "kernels/spatial/loops/bilinear_gathers_helium.h"

namespace pluck::detail {

BilinearKernel choose_bilinear_kernel([[maybe_unused]] Isa isa, const BilinearRows& rows,
                                      std::ptrdiff_t adjacent) {
  using namespace baseline;
  const Dtype dtype = rows.dtype;
#if PLUCK_HAS_VECTORS && !PLUCK_PREFER_SIZE
  BilinearKernel kernel = PLUCK_FOR_ISA(isa, vector_kernel)(dtype, adjacent);
  if (PLUCK_HAS_AVX2_PATH && kernel.lanes == 0) kernel = vector_kernel(dtype, adjacent);
  if (kernel.lanes != 0) return kernel;
#endif
#if defined(PLUCK_USES_HELIUM) && !PLUCK_PREFER_SIZE
  if (rows.columns >= kLanes<int32_t>) {
    if (is_built_among<PLUCK_BUILD_I8>(dtype))
      return gather_kernel<ByteBlend<VectorLanes<int32_t>>>();
#if __ARM_FEATURE_MVE & 2
    if (is_built_among<PLUCK_BUILD_F32>(dtype)) return gather_kernel<FloatBlend<FloatLanes>>();
#endif
  }
  // Only the last few columns are left for a scalar loop.
  adjacent = 1;
#endif
  if (is_built_among<PLUCK_BUILD_I8>(dtype))
    return scalar_kernel<ByteBlend<OneLane<int32_t>>>(adjacent);
  if (is_built_among<kHalfDtypes>(dtype)) return {{blend_by_group<HalfBlend, 1, 1>, nullptr}, 1};
  if constexpr (!is_built(Dtype::f32)) return {};
  return scalar_kernel<FloatBlend<OneLane<float>>>(adjacent);
}

}  // namespace pluck::detail
