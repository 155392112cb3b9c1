// SPDX-License-Identifier: Apache-2.0
// The driver of reductions over a set of axes. It merges the kept axes into lines and the reduced
// ones into their terms, and hands a `Reducer` blocks of evenly spaced lines. Terms that are not
// evenly spaced, or too many for one call, come in runs, whose results are merged on the stack.
//
// Threads share the lines, and the runs of a line depend only on the views, so a result never
// depends on the number of threads.
#pragma once

#include <pluck/context.h>
#include <pluck/tensor.h>

#include "kernels/common/loop.h"
#include "kernels/reduction/sums/loops/reducer.h"
#include "runtime/access.h"
#include "runtime/parallel.h"

namespace pluck::detail {

// Bit i stands for axis i.
using AxisSet = std::uint32_t;

constexpr bool is_worth_parts(std::ptrdiff_t results, std::ptrdiff_t terms) {
  return tuning::kSplitsOneFold && results == 1 && terms >= tuning::kLeastSplitTerms;
}

// Reduces lines of one run each through a tile, into the dense output that is their `results`.
void fold_and_store(const Reducer& reducer, FoldLines& lines);

// Any call. It keeps the loops of two nests in one array, and has no `Walk`, since those would not
// fit the stack beside the tile.
class AxesJob {
 public:
  AxesJob(const TensorView& data, AxisSet axes, const Tensor& out, const Reducer& reducer, Isa isa);

  PLUCK_ALWAYS_INLINE void run(const KernelContext& ctx) const {
    if (is_worth_parts(results_, terms_)) return fold_in_parts(ctx);
    parallel_for<&AxesJob::fold_chunk>(ctx, *this, results_,
                                       tuning::kFoldLineCost + cost_of(terms_, width_));
  }

 private:
  struct Parts;

  const LoopOf<2>& across() const { return loops_[0]; }
  const LoopOf<2>& along() const { return loops_[first_reduced_]; }
  FoldLines first_lines() const;
  void fold_chunk(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const;
  void fold_runs(FoldLines& lines, std::ptrdiff_t begin, std::ptrdiff_t end, FoldTile& tile) const;
  void fold_in_parts(const KernelContext& ctx) const;

  const Reducer& reducer_;
  const Byte* data_;
  Byte* out_;
  std::ptrdiff_t results_;
  std::ptrdiff_t terms_;
  Dtype dtype_;
  Isa isa_;
  std::uint8_t width_;
  std::uint8_t first_reduced_;
  // The kept loops and then the reduced ones, at least one of each, innermost first. Step 0 is that
  // of the data, and step 1 that of the output.
  LoopOf<2> loops_[kMaxRank + 1];
};

// Sets the steps of `lines`, and returns true, if they are dense rows or columns of one run each.
// That spares a dense call the 150 instructions of a job.
PLUCK_ALWAYS_INLINE bool is_one_block(const TensorView& data, AxisSet axes, const Tensor& out,
                                      const Reducer& reducer, FoldLines& lines) {
  if (!data.is_dense() || !out.is_dense() || axes == 0 || lines.length == 0) return false;
  const int first = __builtin_ctz(axes);
  const std::ptrdiff_t stride = Access::strides(data)[31 - __builtin_clz(axes)];
  const std::ptrdiff_t span = stride * lines.length;
  const std::ptrdiff_t width = width_of(data);
  lines.step = stride * width;
  if (stride == 1) {
    lines.line_step = span * width;
    return span == axis_size(data, first) * Access::strides(data)[first] &&
           lines.length <= reducer.longest_row && !is_worth_parts(lines.count, lines.length);
  }
  lines.line_step = width;
  return span == data.count() &&
         lines.length <= reducer.run_length(lines.length, lines.step, width);
}

// Reduces `axes` of `data`, which have so many `terms`, into `out`, which has its shape. Either may
// be empty. A 0-d tensor has axis 0.
PLUCK_ALWAYS_INLINE void reduce_axes(const KernelContext& ctx, const TensorView& data, AxisSet axes,
                                     std::ptrdiff_t terms, const Tensor& out,
                                     const Reducer& reducer) {
  if (out.count() == 0) return;
  if (ctx.executor() == nullptr) {
    FoldLines lines{bytes_of(data), out.count(),  0,        terms, 0, bytes_of(out),
                    reducer.scale,  data.dtype(), ctx.isa()};
    if (is_one_block(data, axes, out, reducer, lines)) {
      if (reducer.result_width == reducer.out_width) return reducer.fold(lines);
      return fold_and_store(reducer, lines);
    }
  }
  AxesJob(data, axes, out, reducer, ctx.isa()).run(ctx);
}

}  // namespace pluck::detail
