// SPDX-License-Identifier: Apache-2.0
#include <pluck/layout.h>

#include "kernels/common/loop_nest.h"
#include "kernels/layout/copy_region.h"
#include "kernels/layout/layout_checks.h"
#include "kernels/layout/loops/move_bytes.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& window, const TensorView& items,
                            int& axis) {
  return call.input(window, kData, "window") &&
         call.input(items, exactly(window.dtype()), "items") && call.axis(axis, window.rank()) &&
         joins(call, window, items, axis, "items");
}

// Moves the last `kept` positions of `axis` to its start. In row-major order, each is read before
// it is overwritten.
PLUCK_NOINLINE void shift_strided(const Tensor& window, int axis, std::ptrdiff_t kept) {
  LoopNest nest;
  add_outer_axes(nest, window, axis + 1, window.rank());
  nest.add_outer({kept, {step_of(window, axis)}});
  add_outer_axes(nest, window, 0, axis);
  const std::ptrdiff_t distance = (window.shape()[axis] - kept) * step_of(window, axis);
  const std::ptrdiff_t width = width_of(window);
  const std::ptrdiff_t step = nest[0].step[0];
  for (Walk walk(nest); walk.next_line();) {
    Byte* const line = bytes_of(window) + walk.offset(0);
    if (step == width) {
      move_bytes_down(line, line + distance, walk.columns() * width);
    } else {
      for (std::ptrdiff_t i = 0; i < walk.columns(); ++i) {
        copy_element(line + i * step, line + i * step + distance, width);
      }
    }
  }
}

void run(const KernelContext& ctx, const TensorView& window, const TensorView& items, int axis,
         const Tensor& out) {
  const std::ptrdiff_t given = axis_size(items, axis);
  const std::ptrdiff_t added = lesser(given, axis_size(out, axis));
  const std::ptrdiff_t kept = axis_size(out, axis) - added;
  if (window.data() != out.data() || kept <= added) {
    if (kept != 0) copy_positions(ctx, window, added, out, 0, kept, axis);
  } else if (added == 0) {
    return;
  } else if (out.is_dense()) {
    // One move shifts all lines. What it carries from one into another, the items then cover.
    const std::ptrdiff_t distance = added * step_of(out, axis);
    move_bytes_down(bytes_of(out), bytes_of(out) + distance,
                    out.count() * width_of(out) - distance);
  } else {
    shift_strided(out, axis, kept);
  }
  if (added != 0) copy_positions(ctx, items, given - added, out, kept, added, axis);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error slide_out(KernelContext& ctx, const TensorView& window, const TensorView& items, int axis,
                Output out) {
  Call call(ctx, "slide");
  if (plan(call, window, items, axis) &&
      call.output(*out, window.shape(), exactly(window.dtype()), "out", kFirstInput)) {
    set_shape(*out, window.shape());
    if (out->count() != 0) run(ctx, window, items, axis, *out);
  }
  return call.finish();
}

Shape slide_shape(const TensorView& window, const TensorView& items, int axis) {
  Query query;
  plan(query.call(), window, items, axis);
  return query.answer(window.shape());
}

ScratchSize slide_scratch(const TensorView& window, const TensorView& items, int axis) {
  return no_scratch(slide_shape(window, items, axis));
}

}  // namespace pluck
