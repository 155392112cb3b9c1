// SPDX-License-Identifier: Apache-2.0
// Copying into a part of a tensor, without the cost of making a view of it.
#pragma once

#include <pluck/context.h>

#include "kernels/common/tuning.h"
#include "kernels/layout/loops/copy_block.h"
#include "runtime/access.h"

namespace pluck::detail {

// The sides of a box within `whole`, innermost first, with the steps of a source beside its own.
struct CopyRegion {
  // Left uncleared: `add_outer` fills the further sides.
  explicit CopyRegion(const Tensor& tensor) : whole(tensor) { sides[0] = sides[1] = {1, 0, 0}; }

  // Adds `size` positions of an axis along which `whole` has more than one, around the sides so
  // far. If `may_merge`, and it just continues the outermost, that grows instead. Returns the
  // elements of the outermost side that one of its positions stands for.
  PLUCK_FAST_INLINE std::ptrdiff_t add_outer(const TensorView& source, int axis,
                                             std::ptrdiff_t size, bool may_merge = true) {
    const CopyAxis side = {size, step_of(whole, axis), step_of(source, axis)};
    if (may_merge && depth > 0) {
      CopyAxis& inner = sides[depth - 1];
      const auto continues = [&](std::ptrdiff_t step, std::ptrdiff_t inner_step) {
        return static_cast<std::size_t>(step) ==
               static_cast<std::size_t>(inner_step) * static_cast<std::size_t>(inner.size);
      };
      if (continues(side.to_step, inner.to_step) && continues(side.from_step, inner.from_step)) {
        const std::ptrdiff_t merged = inner.size;
        inner.size *= size;
        return merged;
      }
    }
    sides[depth++] = side;
    return 1;
  }

  // Copies the region, which is not empty, to its first element `to`. The source is outside it.
  void copy(const KernelContext& ctx, Byte* to, const Byte* from) const;

  const Tensor& whole;
  int depth = 0;
  CopyAxis sides[kMaxRank];
};

// `copy_positions` for any tensors, from and to the first of those positions.
void copy_any_positions(const KernelContext& ctx, const TensorView& source, const Byte* from,
                        const Tensor& whole, Byte* to, std::ptrdiff_t length, int axis);

// Copies `length` positions of `axis`, at least one, from `from_start` to `to_start`. The other
// axes have the same sizes in both tensors, and are not empty.
PLUCK_FAST_INLINE void copy_positions(const KernelContext& ctx, const TensorView& source,
                                      std::ptrdiff_t from_start, const Tensor& whole,
                                      std::ptrdiff_t to_start, std::ptrdiff_t length, int axis) {
  const std::ptrdiff_t step = axis_step(whole, axis);
  Byte* const to = bytes_of(whole) + to_start * step;
  if (kPreferSize || source.count() > tuning::kLeastCopiedBlock || !source.is_dense() ||
      !whole.is_dense()) {
    const Byte* const from = bytes_of(source) + from_start * axis_step(source, axis);
    return copy_any_positions(ctx, source, from, whole, to, length, axis);
  }
  // Dense tensors make one block, and a tiny one is copied in less time than a region takes.
  const std::ptrdiff_t stride = Access::strides(whole)[axis];
  const std::ptrdiff_t size = axis_size(source, axis);
  const std::ptrdiff_t width = width_of(whole);
  CopyBlock block = {{length * stride, width, width},
                     {source.count() / (size * stride), axis_size(whole, axis) * step, size * step},
                     width};
  choose_copy_loop(ctx.isa(), block, 1)(to, bytes_of(source) + from_start * step, block);
}

}  // namespace pluck::detail
