// SPDX-License-Identifier: Apache-2.0
// The driver of kernels that work along an axis. It sees a tensor as lines, and each output as one
// element for each line (argmax) or as a line of its own (cumsum, softmax). It merges the other
// axes, splits the lines among threads, and hands the kernel one block of evenly spaced lines at a
// time. Most calls are a single block.
//
//     Reduction{data, axis, &out}.run(ctx, line_cost, [&](const LineBlock& block) { ... });
//
// No line is split, so a result never depends on the number of threads.
#pragma once

#include <pluck/context.h>

#include "kernels/common/loop_nest.h"
#include "kernels/common/running_address.h"
#include "runtime/parallel.h"

namespace pluck::detail {

// `across.size` lines of `along.size` elements, neither of them 0. The lines are rows if their
// elements are adjacent, and columns if the lines themselves are.
struct LineBlock {
  // The first element of the first line. An absent output is null, with steps of 0.
  const Byte* data;
  Byte* out[2];
  // In both loops, step 0 is that of the data, and steps 1 and 2 are those of the outputs.
  Loop along;
  Loop across;
};

struct Reduction {
  // As the cost: all lines make one chunk, on the calling thread.
  static constexpr std::ptrdiff_t kSerial = 0;

  // Calls `kernel(block)` on every block. `line_cost` is the `item_cost` of `parallel_for`.
  // `kTriesOneBlock` spends 100 bytes of flash to save a dense call 150 to 300 instructions.
  template <bool kTriesOneBlock = true, class Kernel>
  PLUCK_ALWAYS_INLINE void run(const KernelContext& ctx, std::ptrdiff_t line_cost,
                               const Kernel& kernel) const {
    const bool may_split = line_cost != kSerial && ctx.executor() != nullptr;
    if (LineBlock block; kTriesOneBlock && !may_split && is_one_block(block)) return kernel(block);
    const Job job(*this, &kernel, [](const void* closure, const LineBlock& block) {
      (*static_cast<const Kernel*>(closure))(block);
    });
    if (may_split) {
      parallel_for<&Job::walk>(ctx, job, job.nest.count(), line_cost);
    } else {
      job.walk(0, 0, job.nest.count());
    }
  }

  // It is not empty.
  const TensorView& data;
  // One that `Call::axis` accepted.
  int axis;
  // They have the shape of `data`, or both lack that axis or have it with size 1. `second` may be
  // null.
  const Tensor* out;
  const Tensor* second = nullptr;

 private:
  // Dense rows or dense columns, found at a quarter of the cost of a nest.
  PLUCK_ALWAYS_INLINE bool is_one_block(LineBlock& block) const {
    if (second != nullptr || !data.is_dense() || !out->is_dense()) return false;
    const std::ptrdiff_t length = axis_size(data, axis);
    const std::ptrdiff_t stride = Access::strides(data)[axis];
    const std::ptrdiff_t width = width_of(data);
    const std::ptrdiff_t out_width = width_of(*out);
    if (stride * length == data.count()) {
      block.across = {stride, {width, out_width, 0}};
    } else if (stride != 1) {
      return false;
    } else if (out->count() != data.count()) {
      block.across = {out->count(), {length * width, out_width, 0}};
    } else {
      block.across = {data.count() / length, {length * width, length * out_width, 0}};
    }
    block.along = {length, {stride * width, stride * out_width, 0}};
    block.data = bytes_of(data);
    block.out[0] = bytes_of(*out);
    block.out[1] = nullptr;
    return true;
  }

  // The kernel is behind a function pointer, so that all ops share the code that calls it.
  struct Job {
    using Function = void (*)(const void* closure, const LineBlock& block);

    PLUCK_COLD Job(const Reduction& lines, const void* kernel, Function call_kernel);
    void walk(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const;

    const void* closure;
    Function function;
    const Byte* first[3];
    Loop along;
    LoopNest nest;
  };
};

}  // namespace pluck::detail
