// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/flat_view.h"

namespace pluck::detail {

FlatView::FlatView(const TensorView& view, const Shape& shape) : FlatView(view.data()) {
  if (!kPreferSize && is_dense_as(view, shape)) {
    nest.add_outer({view.count(), {width_of(view)}});
    return;
  }
  for (int axis = shape.rank() - 1; axis >= 0; --axis) {
    nest.add_outer({shape[axis], {broadcast_step(view, axis, shape.rank())}});
  }
}

std::ptrdiff_t FlatView::seek_by_division(std::ptrdiff_t position, StridedPointer& at) const {
  const LoopOf<1>* loop = &nest[0];
  const std::ptrdiff_t column = position % loop->size;
  std::ptrdiff_t offset = 0;
  // The outermost loop that moves needs no division.
  for (position /= loop->size; position >= (++loop)->size; position /= loop->size) {
    offset += position % loop->size * loop->step[0];
  }
  at = StridedPointer{first, nest[0].step[0]}.after(column).shifted(offset +
                                                                    position * loop->step[0]);
  return nest[0].size - column;
}

}  // namespace pluck::detail
