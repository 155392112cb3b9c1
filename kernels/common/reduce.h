// The driver of kernels that work along an axis. It sees a tensor as lines, and each output as one
// element for each line (argmax) or as a line of its own, of any length (cumsum, softmax).
//
//  1. Plan. The constructor merges the other axes into a nest of loops.
//  2. Choose. The op reads the layout in `block()`, and picks its micro-kernel once for the call.
//  3. Run. The driver splits the lines among threads, walks the nest, and hands the micro-kernel
//     one block at a time: the evenly spaced lines of the innermost loop, or a thread's share.
//
//     const Reduction lines(data, axis, &out);
//     const auto loop = choose_loop(lines.block());
//     lines.run(ctx, line_cost, [&](const LineBlock& block) { loop(block, options); });
//
// No line is split, so a result never depends on the number of threads.
#pragma once

#include <pluck/context.h>

#include "kernels/common/loop_nest.h"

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
  // The number of the first line, in row-major order.
  std::ptrdiff_t index;
  // Below kMaxChunks. The blocks of a chunk come in order, on one thread.
  int chunk;
};

// Bit i stands for axis i.
using AxisSet = std::uint32_t;

class Reduction {
 public:
  // As the axis: each element is a line. A kernel then folds whole blocks, into a result a chunk.
  static constexpr int kEachElement = -1;
  // As the cost: all lines make one chunk, on the calling thread.
  static constexpr std::ptrdiff_t kSerial = 0;

  // `data` is not empty, and `axis` is one that `Call::axis` accepted. Either output may be null.
  // They have the shape of `data`: both without that axis, or both with any size along it. The
  // `held` axes stay at their first position, for a kernel that walks them itself or can skip them.
  Reduction(const TensorView& data, int axis, const Tensor* out, const Tensor* second = nullptr,
            AxisSet held = 0);

  // The first block of a call without threads. The others have its steps and its length, and at
  // most as many lines.
  const LineBlock& block() const { return block_; }
  // The lines of all blocks together.
  std::ptrdiff_t count() const { return nest_.count(); }

  // Makes every line run from its end. The outputs' lines are as long as the data's.
  void reverse();

  // Calls `kernel(block)` on every block, and returns the number of chunks. `line_cost` is the
  // `item_cost` of `parallel_for`.
  template <class Kernel>
  int run(const KernelContext& ctx, std::ptrdiff_t line_cost, const Kernel& kernel) const {
    const Job job{*this, &kernel, [](const void* closure, const LineBlock& block) {
                    (*static_cast<const Kernel*>(closure))(block);
                  }};
    if (line_cost != kSerial && ctx.executor() != nullptr) return job.split(ctx, line_cost);
    job.run_serially();
    return 1;
  }

 private:
  // The kernel behind a function pointer, so that all ops share the code that calls it.
  struct Job {
    const Reduction& lines;
    const void* closure;
    void (*function)(const void* closure, const LineBlock& block);

    int split(const KernelContext& ctx, std::ptrdiff_t line_cost) const;
    void run_serially() const;
    void walk(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  };

  LineBlock block_;
  LoopNest nest_;
};

}  // namespace pluck::detail
