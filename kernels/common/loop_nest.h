// SPDX-License-Identifier: Apache-2.0
// The loops over several strided tensors at once. Drivers merge axes here, then hand lines or
// blocks of lines to a micro-kernel, so that no kernel does coordinate arithmetic for each element.
#pragma once

#include <pluck/tensor.h>

#include <utility>

#include "kernels/common/loop.h"
#include "runtime/access.h"

namespace pluck::detail {

// Up to kMaxRank loops, none of them empty.
template <int kOperands>
class LoopNestOf {
 public:
  using Loop = LoopOf<kOperands>;

  // Left uncleared: `add_outer` fills the further loops.
  PLUCK_ALWAYS_INLINE LoopNestOf() {
    loops_[0].size = loops_[1].size = 1;
    for (int i = 0; i < kOperands; ++i) loops_[0].step[i] = loops_[1].step[i] = 0;
  }

  // Puts a loop around those so far. One of size 1 is dropped, and one that just continues the
  // outermost so far, for every operand, is merged with it.
  PLUCK_FAST_INLINE void add_outer(const Loop& loop) {
    if (loop.size == 1) return;
    count_ *= loop.size;
    Loop* const next = loops_ + depth_;
    bool continues = depth_ > 0;
    PLUCK_UNROLL(4)
    for (int i = 0; i < kOperands; ++i) {
      continues = continues && static_cast<std::size_t>(loop.step[i]) ==
                                   static_cast<std::size_t>(next[-1].step[i]) *
                                       static_cast<std::size_t>(next[-1].size);
    }
    if (continues) {
      next[-1].size *= loop.size;
    } else {
      *next = loop;
      ++depth_;
    }
  }

  // Makes one turn of every `turns` turns of loop 0, whose size they divide.
  void group_turns(std::ptrdiff_t turns) {
    count_ /= turns;
    loops_[0].size /= turns;
    if (loops_[0].size > 1) {
      for (std::ptrdiff_t& step : loops_[0].step) step *= turns;
    } else if (depth_ > 0) {
      // The spent loop is swapped outwards, since a shift would become a call of memmove.
      loops_[0] = {1, {}};
      for (int level = 1; level < depth_; ++level) std::swap(loops_[level - 1], loops_[level]);
      --depth_;
    }
  }

  int depth() const { return depth_; }
  // The turns of the innermost loop, over the whole nest.
  std::ptrdiff_t count() const { return count_; }
  // Loop 0 is the innermost. Loops 0 and 1 always exist, if only with size 1 and steps of 0.
  const Loop& operator[](int level) const { return loops_[level]; }
  Loop& operator[](int level) { return loops_[level]; }

 private:
  int depth_ = 0;
  std::ptrdiff_t count_ = 1;
  Loop loops_[kMaxRank];
};

// Walks the turns [begin, end) of a nest, which must not change meanwhile, in order:
//
//     for (Walk walk(nest, begin, end); walk.next_block();) { ... }
template <int kOperands>
class WalkOf {
 public:
  WalkOf(const LoopNestOf<kOperands>& nest, std::ptrdiff_t begin, std::ptrdiff_t end);
  explicit WalkOf(const LoopNestOf<kOperands>& nest) : WalkOf(nest, 0, nest.count()) {}

  // Moves to the next `rows()` turns of loop 1, of `columns()` turns of loop 0 each.
  bool next_block() { return remaining_ != 0 && next(PTRDIFF_MAX); }
  // Likewise, with one row at a time.
  bool next_line() { return remaining_ != 0 && next(1); }

  // Where the block starts, in bytes from the operand's first element.
  std::ptrdiff_t offset(int operand) const { return offset_[operand]; }
  std::ptrdiff_t rows() const { return rows_; }
  std::ptrdiff_t columns() const { return columns_; }

 private:
  bool next(std::ptrdiff_t most_rows);
  void add_steps(int level, std::ptrdiff_t turns);

  const LoopNestOf<kOperands>& nest_;
  std::ptrdiff_t remaining_;
  std::ptrdiff_t rows_ = 0;
  std::ptrdiff_t columns_;
  std::ptrdiff_t offset_[kOperands];
  // The turn of each loop at which the block starts.
  std::ptrdiff_t position_[kMaxRank];
};

extern template class WalkOf<3>;
extern template class WalkOf<4>;

using LoopNest = LoopNestOf<3>;
using Walk = WalkOf<3>;

// Wraps the axes [begin, end) of `view`, none of them empty, around `nest`, as operand 0.
void add_outer_axes(LoopNest& nest, const TensorView& view, int begin, int end);

// The step of `view` along `axis` of a shape of `rank` axes that it broadcasts to.
PLUCK_FAST_INLINE std::ptrdiff_t broadcast_step(const TensorView& view, int axis, int rank) {
  const int own_axis = axis - (rank - view.rank());
  return own_axis < 0 || view.shape()[own_axis] == 1 ? 0 : step_of(view, own_axis);
}

}  // namespace pluck::detail
