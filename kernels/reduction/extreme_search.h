// The search of argmax, argmin, max and min. For plain buffers, `find_extremes` of
// kernels/reduction/loops/extreme_lines.h is the layer below.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

#include "kernels/reduction/loops/extreme_lines.h"

namespace pluck::detail {

// As `axis`: the elements in row-major order.
inline constexpr int kAllAxes = -1;

struct ExtremeSearch {
  // Valid, of a built dtype, and not empty.
  const TensorView& data;
  // In [0, rank), or kAllAxes. Either is allowed if `data` is 0-d.
  int axis;
  Order order;
  bool last;
  // Either may be null. They have the shape of `data` without the axis, or with it as size 1.
  Tensor* values;
  Tensor* indices;
};

// Writes the winner of each line, and its position. It checks nothing.
void search_extremes(const KernelContext& ctx, const ExtremeSearch& search);

}  // namespace pluck::detail
