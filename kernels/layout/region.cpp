#include "kernels/layout/region.h"

namespace pluck::detail {

void copy_positions(const KernelContext& ctx, const TensorView& from, std::ptrdiff_t from_start,
                    const Tensor& to, std::ptrdiff_t to_start, std::ptrdiff_t length, int axis) {
  Region region(to);
  for (int at = to.rank() - 1; at >= 0; --at) {
    const std::ptrdiff_t size = to.shape()[at];
    if (size != 1) region.add_outer(from, at, at == axis ? length : size);
  }
  region.copy(ctx, bytes_of(to) + to_start * axis_step(to, axis),
              bytes_of(from) + from_start * axis_step(from, axis));
}

}  // namespace pluck::detail
