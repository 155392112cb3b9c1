// SPDX-License-Identifier: Apache-2.0
#include "kernels/elementwise/loops/widened_loop.h"

#include "kernels/common/float_bits.h"
#include "kernels/common/half_arithmetic.h"
#include "kernels/common/loop_nest.h"
#include "kernels/common/running_address.h"
#include "kernels/common/tuning.h"
#include "kernels/elementwise/loops/half_lanes_arm.h"
#include "runtime/parallel.h"

namespace pluck::detail {

// Moves `count` elements between f32 values and halves that are `step` bytes apart.
using HalfRun = void (*)(float* singles, std::uintptr_t halves, std::ptrdiff_t step,
                         std::ptrdiff_t count);
struct HalfRuns {
  HalfRun widen;
  HalfRun narrow;
};

}  // namespace pluck::detail

#define PLUCK_ISA_SOURCE "kernels/elementwise/loops/half_lanes.isa.h"
#include "platform/vector/each_isa.h"

namespace pluck::detail {
namespace {

// Goes through an operand, broadcast to the result's shape, by runs of evenly spaced elements. Each
// operand has its own, so a tile is full however short the rows of one of them are.
class HalfCursor {
 public:
  PLUCK_NOINLINE void start(const TensorView& view, const Shape& shape, std::ptrdiff_t index) {
    view_ = &view;
    length_ = 1;
    step_ = 0;
    for (axes_ = shape.rank(); axes_ > 0; --axes_) {
      const std::ptrdiff_t size = shape[axes_ - 1];
      const std::ptrdiff_t step = broadcast_step(view, axes_ - 1, shape.rank());
      if (length_ == 1) step_ = step;
      if (size != 1 && static_cast<std::size_t>(step) != bytes(length_)) break;
      length_ *= size;
    }
    // One run that all the others repeat needs no search.
    if (step_ != 0 && view.count() == length_) axes_ = 0;
    run_ = index / length_;
    find_run(shape);
    skip(index % length_);
  }

  PLUCK_ALWAYS_INLINE void move(HalfRun convert, float* singles, std::ptrdiff_t count,
                                const Shape& shape) {
    do {
      if (left_ == 0) find_run(shape);
      const std::ptrdiff_t now = lesser(count, left_);
      convert(singles, at_, step_, now);
      skip(now);
      singles += now;
      count -= now;
    } while (count != 0);
  }

 private:
  std::size_t bytes(std::ptrdiff_t count) const {
    return static_cast<std::size_t>(count) * static_cast<std::size_t>(step_);
  }

  void skip(std::ptrdiff_t count) {
    at_ += bytes(count);
    left_ -= count;
  }

  PLUCK_NOINLINE void find_run(const Shape& shape) {
    at_ = address_of(bytes_of(*view_));
    left_ = length_;
    std::ptrdiff_t rest = run_++;
    for (int axis = axes_ - 1; axis >= 0 && rest != 0; --axis) {
      at_ += static_cast<std::uintptr_t>(rest % shape[axis] *
                                         broadcast_step(*view_, axis, shape.rank()));
      rest /= shape[axis];
    }
  }

  const TensorView* view_;
  // The leading axes, along which the runs lie.
  int axes_;
  std::ptrdiff_t length_;
  std::ptrdiff_t step_;
  // The number of the next run, and the place in this one.
  std::ptrdiff_t run_;
  std::uintptr_t at_;
  std::ptrdiff_t left_;
};

struct HalvesJob {
  PLUCK_NOINLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const Shape& shape = operands[0]->shape();
    // Two inputs have half of the tile each. The results overwrite the first.
    alignas(kSuperscalar ? 32 : 8) float tile[tuning::kWidenedTile];
    const int inputs = operands[2] != nullptr ? 2 : 1;
    const std::ptrdiff_t most = tuning::kWidenedTile >> (inputs - 1);
    MapBlock part = one_row(0, address_of(tile), sizeof(float), address_of(tile), sizeof(float));
    if (inputs == 2) {
      part.address[2] = address_of(tile + most);
      part.inner.step[2] = sizeof(float);
    }
    HalfCursor cursors[3];
    for (int i = 0; i <= inputs; ++i) cursors[i].start(*operands[i], shape, begin);

    for (; begin != end; begin += part.inner.size) {
      const std::ptrdiff_t count = part.inner.size = lesser(most, end - begin);
      for (int i = 1; i <= inputs; ++i)
        cursors[i].move(runs.widen, pointer_to<float>(part.address[i]), count, shape);
      loop(part, parameters);
      cursors[0].move(runs.narrow, tile, count, shape);
    }
  }

  const TensorView* operands[3];
  HalfRuns runs;
  MapLoop loop;
  const void* parameters;
};

}  // namespace

void map_halves(const KernelContext& ctx, const Tensor& out, const TensorView& a,
                const TensorView* b, MapLoop loop, const void* parameters) {
  if (out.count() == 0) return;
  const HalvesJob job{
      {&out, &a, b}, PLUCK_FOR_ISA(ctx.isa(), half_runs)(out.dtype()), loop, parameters};
  parallel_for<&HalvesJob::run>(ctx, job, out.count(), tuning::kWidenedCost);
}

}  // namespace pluck::detail
