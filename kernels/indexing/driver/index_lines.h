// The loop of the kernels that turn each index, or tuple of indices, into something else.
#pragma once

#include "kernels/common/loop_nest.h"
#include "kernels/indexing/indexing_tuning.h"
#include "kernels/indexing/loops/index_decode.h"

namespace pluck::detail {

// Operand 0 of the nest is the indices, and operand 1 the output.
struct IndexLines {
  // Loops over the first `axes` axes of `in`, which `out` has too, with one more of its own at
  // `extra_axis` if that is among them. Neither is empty along those.
  IndexLines(const TensorView& in, int axes, const Tensor& out, int extra_axis)
      : indices(bytes_of(in)), output(bytes_of(out)) {
    while (axes-- > 0) {
      nest.add_outer({in.shape()[axes],
                      {step_of(in, axes), step_of(out, axes < extra_axis ? axes : axes + 1)}});
    }
  }

  std::ptrdiff_t index_step() const { return nest[0].step[0]; }
  std::ptrdiff_t output_step() const { return nest[0].step[1]; }

  // Calls `visit(indices, output, count)` on the turns [begin, end), a tile at most at a time.
  template <class Visit>
  void for_each_tile(std::ptrdiff_t begin, std::ptrdiff_t end, Visit visit) const {
    for (Walk walk(nest, begin, end); walk.next_line();) {
      for (std::ptrdiff_t done = 0, count = 0; done < walk.columns(); done += count) {
        count = lesser(walk.columns() - done, tuning::kIndexTile);
        visit(indices + walk.offset(0) + done * index_step(),
              output + walk.offset(1) + done * output_step(), count);
      }
    }
  }

  const Byte* indices;
  Byte* output;
  LoopNest nest;
};

}  // namespace pluck::detail
