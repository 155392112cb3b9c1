#include "kernels/common/loop_nest.h"

namespace pluck::detail {

template <int kOperands>
// Left uncleared: `next` sets the block.
WalkOf<kOperands>::WalkOf(const LoopNestOf<kOperands>& nest, std::ptrdiff_t begin,
                          std::ptrdiff_t end)
    : nest_(nest), remaining_(end - begin) {
  auto rest = static_cast<std::size_t>(begin);
  for (int level = 0; level < greater(nest.depth(), 2); ++level) {
    const auto size = static_cast<std::size_t>(nest[level].size);
    // Only a later chunk of a split range divides.
    const std::size_t outer = rest < size ? 0 : rest / size;
    position_[level] = static_cast<std::ptrdiff_t>(rest - outer * size);
    rest = outer;
  }
}

template <int kOperands>
bool WalkOf<kOperands>::next(std::ptrdiff_t most_rows) {
  if (remaining_ == 0) return false;
  const LoopNestOf<kOperands>& nest = nest_;
  const int depth = nest.depth();
  std::ptrdiff_t offset[kOperands] = {};
  for (int level = 0; level < depth; ++level) {
    PLUCK_UNROLL(4)
    for (int i = 0; i < kOperands; ++i) offset[i] += position_[level] * nest[level].step[i];
  }
  for (int i = 0; i < kOperands; ++i) offset_[i] = offset[i];

  const std::ptrdiff_t line = nest[0].size;
  const std::ptrdiff_t columns = lesser(line - position_[0], remaining_);
  std::ptrdiff_t rows = 1;
  if (columns == line) {
    rows = lesser(nest[1].size - position_[1], most_rows);
    if (rows * line > remaining_) rows = remaining_ / line;
  }
  rows_ = rows;
  columns_ = columns;
  remaining_ -= rows * columns;

  // A block that stops short of its line's end is the last.
  position_[0] = 0;
  position_[1] += rows;
  for (int level = 1; level + 1 < depth && position_[level] == nest[level].size; ++level) {
    position_[level] = 0;
    ++position_[level + 1];
  }
  return true;
}

template class WalkOf<3>;
template class WalkOf<4>;

void add_outer_axes(LoopNest& nest, const TensorView& view, int begin, int end) {
  while (end-- > begin) nest.add_outer({view.shape()[end], {step_of(view, end)}});
}

}  // namespace pluck::detail
