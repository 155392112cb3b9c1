// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/flat_elements.h"

namespace pluck::detail {

std::ptrdiff_t offset_of_index(const TensorView& view, std::ptrdiff_t index, int skipped) {
  auto rest = static_cast<std::size_t>(index);
  std::ptrdiff_t offset = 0;
  for (int axis = view.rank(); rest != 0 && axis-- > 0;) {
    if (axis == skipped) continue;
    const auto size = static_cast<std::size_t>(view.shape()[axis]);
    const std::size_t outer = rest < size ? 0 : rest / size;
    offset += static_cast<std::ptrdiff_t>(rest - outer * size) * step_of(view, axis);
    rest = outer;
  }
  return offset;
}

std::ptrdiff_t next_distinct(const TensorView& view, std::ptrdiff_t index) {
  ++index;
  std::ptrdiff_t inner = 1;
  for (int axis = view.rank(); axis-- > 0;) {
    const std::ptrdiff_t outer = inner * view.shape()[axis];
    if (index % outer != 0) {
      if (Access::strides(view)[axis] != 0) break;
      index += outer - inner;
    }
    inner = outer;
  }
  return index;
}

}  // namespace pluck::detail
