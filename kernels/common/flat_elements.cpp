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

Rows::Rows(const FlatElements& elements, std::ptrdiff_t most_repeats, int skipped)
    : view_(elements.view),
      most_repeats_(most_repeats),
      skipped_(skipped),
      run_{nullptr, width_of(view_), 0, view_.dtype(), elements.order} {
  for (int axis = view_.rank(); axis-- > 0;) {
    const std::ptrdiff_t size = view_.shape()[axis];
    if (axis == skipped || size == 1) continue;
    if (length_ == 1) {
      axis_ = axis;
      run_.step = step_of(view_, axis);
    } else if (skipped != kNoAxis ||
               static_cast<std::size_t>(step_of(view_, axis)) !=
                   static_cast<std::size_t>(run_.step) * static_cast<std::size_t>(length_)) {
      break;
    }
    length_ *= size;
  }
  run_.count = run_.step == 0 ? lesser(length_, most_repeats) : length_;
  index_ = -length_;
}

bool Rows::next() {
  index_ += length_;
  std::ptrdiff_t inner = 1;
  for (int axis = view_.rank(); axis-- > 0;) {
    if (axis == skipped_) continue;
    const std::ptrdiff_t outer = inner * view_.shape()[axis];
    if (step_of(view_, axis) == 0) {
      const std::ptrdiff_t within = index_ % outer;
      if (within / inner >= most_repeats_) index_ += outer - within;
    }
    inner = outer;
  }
  if (index_ == inner) return false;
  run_.first = bytes_of(view_) + offset_of_index(view_, index_, skipped_);
  return true;
}

}  // namespace pluck::detail
