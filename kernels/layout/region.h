// Copying into a part of a tensor, without the cost of making a view of it.
#pragma once

#include <pluck/context.h>

#include "kernels/layout/loops/copy_block.h"
#include "runtime/access.h"

namespace pluck::detail {

// The sides of a box within `whole`, innermost first, with the steps of a source beside its own.
struct Region {
  // Left uncleared: `add_outer` fills the further sides.
  explicit Region(const Tensor& tensor) : whole(tensor) { sides[0] = sides[1] = {1, 0, 0}; }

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

// Copies `length` positions of `axis`, at least one, from `from_start` to `to_start`. The other
// axes have the same sizes in both tensors, and are not empty.
void copy_positions(const KernelContext& ctx, const TensorView& from, std::ptrdiff_t from_start,
                    const Tensor& to, std::ptrdiff_t to_start, std::ptrdiff_t length, int axis);

}  // namespace pluck::detail
