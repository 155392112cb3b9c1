// SPDX-License-Identifier: Apache-2.0
// The search of argmax, argmin, max and min. For plain buffers, `find_extremes` of
// kernels/reduction/loops/extreme_lines.h is the layer below.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

#include "kernels/reduction/loops/extreme_lines.h"
#include "runtime/access.h"

namespace pluck::detail {

// As `axis`: the elements in row-major order.
inline constexpr int kAllAxes = -1;

// Sets `shape` to that of the results, and returns the number of elements that compete for each.
// Part of a valid shape cannot overflow, so it needs no ShapeBuilder.
PLUCK_FAST_INLINE std::ptrdiff_t extreme_shape(const Shape& data, int axis, bool keepdims,
                                               Shape& shape) {
  std::ptrdiff_t length = 1;
  std::ptrdiff_t count = 1;
  int rank = 0;
  for (int i = 0; i < data.rank(); ++i) {
    std::ptrdiff_t size = data[i];
    if (i == axis || axis == kAllAxes) {
      length *= size;
      if (!keepdims) continue;
      size = 1;
    }
    count *= size;
    Access::sizes(shape)[rank++] = size;
  }
  Access::count(shape) = count;
  Access::rank(shape) = static_cast<std::uint8_t>(rank);
  return length;
}

using ExtremeChooser = ExtremeLoop (*)(const ExtremeLines& lines);

struct ExtremeSearch {
  // Valid, of a built dtype, and not empty.
  const TensorView& data;
  // In [0, rank), or kAllAxes. Either is allowed if `data` is 0-d.
  int axis;
  ExtremeRule rule;
  // The `choose_extreme_loop` of the rule's order, and of the results that are wanted.
  ExtremeChooser choose;
};

// Write the position of each line's winner; or the winner, and perhaps its position. The outputs
// have the shape of the data without the axis, or with it as size 1. Nothing is checked.
// `kTriesOneBlock` is that of `Reduction::run`.
template <bool kTriesOneBlock = true>
void search_lines(const KernelContext& ctx, const ExtremeSearch& search, const Tensor& indices);
void search_lines(const KernelContext& ctx, const ExtremeSearch& search, const Tensor& values,
                  const Tensor* indices);

struct Winner {
  const Byte* element;
  // Its number in row-major order.
  std::size_t index;
};

// The winner of all elements, whatever the axis. The chooser is that for positions.
Winner search_whole(const KernelContext& ctx, const ExtremeSearch& search);

}  // namespace pluck::detail
