// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/loop_nest.h"

namespace pluck::detail {

// Offsets only ever go from one element to another, so they cannot overflow.
template <int kOperands>
PLUCK_FAST_INLINE void WalkOf<kOperands>::add_steps(int level, std::ptrdiff_t turns) {
  const LoopOf<kOperands>& loop = nest_[level];
  PLUCK_UNROLL(4)
  for (int i = 0; i < kOperands; ++i) offset_[i] += turns * loop.step[i];
}

template <int kOperands>
// Left uncleared: `next` sets the block.
WalkOf<kOperands>::WalkOf(const LoopNestOf<kOperands>& nest, std::ptrdiff_t begin,
                          std::ptrdiff_t end)
    : nest_(nest), remaining_(end - begin) {
  PLUCK_UNROLL(4)
  for (int i = 0; i < kOperands; ++i) offset_[i] = 0;
  position_[0] = position_[1] = 0;
  auto rest = static_cast<std::size_t>(begin);
  for (int level = rest == 0 ? 2 : 0; level < nest.depth(); ++level) {
    const auto size = static_cast<std::size_t>(nest[level].size);
    // Only a later chunk of a split range divides.
    const std::size_t outer = rest < size ? 0 : rest / size;
    position_[level] = static_cast<std::ptrdiff_t>(rest - outer * size);
    if (rest != 0) add_steps(level, position_[level]);
    rest = outer;
  }
}

template <int kOperands>
bool WalkOf<kOperands>::next(std::ptrdiff_t most_rows) {
  const LoopNestOf<kOperands>& nest = nest_;
  if (rows_ != 0) {
    // A block that stops short of its line's end is the last, so this one starts a line.
    if (PLUCK_UNLIKELY(position_[0] != 0)) add_steps(0, -std::exchange(position_[0], 0));
    int level = 1;
    std::ptrdiff_t turns = rows_;
    for (; position_[level] + turns == nest[level].size; ++level, turns = 1) {
      if (position_[level] != 0) add_steps(level, -std::exchange(position_[level], 0));
    }
    position_[level] += turns;
    add_steps(level, turns);
  }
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
  return true;
}

template class WalkOf<3>;
template class WalkOf<4>;

void add_outer_axes(LoopNest& nest, const TensorView& view, int begin, int end) {
  while (end-- > begin) nest.add_outer({view.shape()[end], {step_of(view, end)}});
}

}  // namespace pluck::detail
