// Walking a view line by line with a coordinate alone. A loop nest and its walk take 200 bytes of
// stack, which the compaction engine needs for its hits.
#pragma once

#include "kernels/common/loop_nest.h"

namespace pluck::detail {

// The axes from `first_axis` on, as one line.
struct Line {
  int first_axis;
  std::ptrdiff_t length;
  std::ptrdiff_t step;
};

// The longest line that `view`, broadcast to `shape`, has over the last of the axes [begin, end).
// `shape` is not empty.
Line last_line(const TensorView& view, const Shape& shape, int begin, int end);

// A coordinate in the first `axes` axes of a shape that is not empty.
class OuterOdometer {
 public:
  // At element `flat` of those axes.
  OuterOdometer(const Shape& shape, int axes, std::ptrdiff_t flat);

  std::ptrdiff_t operator[](int axis) const { return at_[axis]; }

  // The coordinate's place in `view`, broadcast to the shape, in bytes from its first element.
  std::ptrdiff_t offset_in(const TensorView& view) const;

  // Moves on, leaving the axis `held` at 0. After the last coordinate it returns false, and is back
  // at the first.
  bool next(int held = -1);

  // Moves on only if that changes just the last axis. There is at least one.
  PLUCK_ALWAYS_INLINE bool next_in_row() {
    const int last = axes_ - 1;
    if (at_[last] + 1 == shape_[last]) return false;
    ++at_[last];
    return true;
  }

 private:
  const Shape& shape_;
  int axes_;
  std::ptrdiff_t at_[kMaxRank];
};

}  // namespace pluck::detail
