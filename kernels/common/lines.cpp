#include "kernels/common/lines.h"

namespace pluck::detail {

Line last_line(const TensorView& view, const Shape& shape, int begin, int end) {
  Line line{end, 1, width_of(view)};
  for (; line.first_axis > begin; --line.first_axis) {
    const int axis = line.first_axis - 1;
    if (shape[axis] == 1) continue;
    const std::ptrdiff_t step = broadcast_step(view, axis, shape.rank());
    if (line.length == 1) line.step = step;
    if (static_cast<std::size_t>(step) !=
        static_cast<std::size_t>(line.step) * static_cast<std::size_t>(line.length)) {
      break;
    }
    line.length *= shape[axis];
  }
  return line;
}

// Left uncleared: only `axes` positions are used.
OuterOdometer::OuterOdometer(const Shape& shape, int axes, std::ptrdiff_t flat)
    : shape_(shape), axes_(axes) {
  for (auto rest = static_cast<std::size_t>(flat); axes-- > 0;) {
    const auto size = static_cast<std::size_t>(shape[axes]);
    // Only a later chunk of a split range divides.
    const std::size_t outer = rest < size ? 0 : rest / size;
    at_[axes] = static_cast<std::ptrdiff_t>(rest - outer * size);
    rest = outer;
  }
}

std::ptrdiff_t OuterOdometer::offset_in(const TensorView& view) const {
  std::ptrdiff_t offset = 0;
  const int missing = shape_.rank() - view.rank();
  for (int axis = axes_ - missing - 1; axis >= 0; --axis) {
    if (view.shape()[axis] != 1) offset += at_[axis + missing] * Access::strides(view)[axis];
  }
  return offset * width_of(view);
}

bool OuterOdometer::next(int held) {
  for (int axis = axes_ - 1; axis >= 0; --axis) {
    if (axis != held && ++at_[axis] < shape_[axis]) return true;
    at_[axis] = 0;
  }
  return false;
}

}  // namespace pluck::detail
