// SPDX-License-Identifier: Apache-2.0
#include "kernels/common/reduce.h"

#include <utility>

#include "kernels/common/tuning.h"

namespace pluck::detail {

Reduction::Job::Job(const Reduction& lines, const void* kernel, Function call_kernel)
    : closure(kernel), function(call_kernel) {
  const TensorView* const operands[] = {&lines.data, lines.out, lines.second};
  const int rank = lines.data.rank();
  PLUCK_ASSERT(lines.data.count() > 0 && lines.axis >= 0 && lines.axis < greater(rank, 1));
  // A 0-d view has an axis of size 1 in the place of axis 0.
  int at = greater(rank - 1, 0);
  do {
    Loop loop;
    loop.size = axis_size(lines.data, at);
    for (int i = 0; i < 3; ++i) {
      const TensorView* const view = operands[i];
      first[i] = view != nullptr ? bytes_of(*view) : nullptr;
      const int own_axis = view == nullptr ? -1 : at >= lines.axis ? at + view->rank() - rank : at;
      loop.step[i] = own_axis < 0 ? 0 : step_of(*view, own_axis);
    }
    if (at == lines.axis) {
      along = loop;
    } else {
      nest.add_outer(loop);
    }
  } while (--at >= 0);
  if (!kPreferSize && nest[0].size < lesser(tuning::kFewestBlockLines, nest[1].size)) {
    std::swap(nest[0], nest[1]);
  }
}

void Reduction::Job::walk(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
  LineBlock block;
  block.along = along;
  block.across = nest[0];
  for (Walk walk(nest, begin, end); walk.next_line();) {
    block.data = first[0] + walk.offset(0);
    block.out[0] = const_cast<Byte*>(first[1]) + walk.offset(1);
    block.out[1] = const_cast<Byte*>(first[2]) + walk.offset(2);
    block.across.size = walk.columns();
    function(closure, block);
  }
}

}  // namespace pluck::detail
