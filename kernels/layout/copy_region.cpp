// SPDX-License-Identifier: Apache-2.0
#include "kernels/layout/copy_region.h"

namespace pluck::detail {

void copy_any_positions(const KernelContext& ctx, const TensorView& source, const Byte* from,
                        const Tensor& whole, Byte* to, std::ptrdiff_t length, int axis) {
  CopyRegion region(whole);
  for (int at = whole.rank() - 1; at >= 0; --at) {
    const std::ptrdiff_t size = whole.shape()[at];
    if (size != 1) region.add_outer(source, at, at == axis ? length : size);
  }
  region.copy(ctx, to, from);
}

}  // namespace pluck::detail
