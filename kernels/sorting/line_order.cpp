#include "kernels/sorting/line_order.h"

#include "kernels/common/flat_elements.h"
#include "kernels/sorting/short_lines.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// A `LoopNest` and its `Walk` would take the stack that a line needs for its heap, so lines are
// found by their number, with a division for each axis at the start of a row of them.

// The bytes to the line of this number. An output may lack the lines' axis.
PLUCK_FAST_INLINE std::ptrdiff_t line_offset(const LineJob& job, const TensorView* view,
                                             std::ptrdiff_t number) {
  if (view == nullptr || (!kPreferSize && number == 0)) return 0;
  return offset_of_index(*view, number, view->rank() == job.data.rank() ? job.axis : kNoAxis);
}

PLUCK_FAST_INLINE void locate(Slots& slots, const LineJob& job, const TensorView* view,
                              std::ptrdiff_t number) {
  slots.first = nullptr;
  slots.step = slots.width = 0;
  if (view == nullptr) return;
  slots.first = Access::data(*view) + line_offset(job, view, number);
  slots.width = width_of(*view);
  slots.step = job.axis < view->rank() ? step_of(*view, job.axis) : slots.width;
}

PLUCK_FAST_INLINE void move(LineTask& line, const std::ptrdiff_t (&steps)[3],
                            std::ptrdiff_t lines) {
  line.run.first += lines * steps[0];
  line.values.first += lines * steps[1];
  line.indices.first += lines * steps[2];
}

PLUCK_ALWAYS_INLINE void seek(LineTask& line, const LineJob& job, std::ptrdiff_t number) {
  Slots data;
  locate(data, job, &job.data, number);
  line.run = {data.first, data.step, axis_size(job.data, job.axis), job.data.dtype(), job.order};
  locate(line.values, job, job.values, number);
  locate(line.indices, job, job.indices, number);
  line.k = job.k;
  line.scratch = job.scratch;
  line.has_best_scratch = job.has_best_scratch;
  line.isa = job.isa;
}

// Returns how many of several lines make a row, in which they lie `steps` apart.
PLUCK_NOINLINE std::ptrdiff_t measure_row(const LineJob& job, std::ptrdiff_t (&steps)[3]) {
  const TensorView* const views[3] = {&job.data, job.values, job.indices};
  std::ptrdiff_t row = 1;
  for (int axis = job.data.rank(); axis-- > 0;) {
    if (axis == job.axis || job.data.shape()[axis] == 1) continue;
    PLUCK_NO_UNROLL
    for (int i = 0; i < 3; ++i) {
      const std::ptrdiff_t step = line_offset(job, views[i], row);
      if (row == 1) steps[i] = step;
      if (static_cast<std::size_t>(step) !=
          static_cast<std::size_t>(steps[i]) * static_cast<std::size_t>(row)) {
        return row;
      }
    }
    row *= job.data.shape()[axis];
  }
  return row;
}

PLUCK_NOINLINE void order_chunk(void* closure, int chunk, std::ptrdiff_t begin,
                                std::ptrdiff_t end) {
  const LineJob& job = *static_cast<const LineJob*>(closure);
  LineTask line;
  std::ptrdiff_t steps[3] = {};
  const std::ptrdiff_t row = measure_row(job, steps);
  while (begin != end) {
    seek(line, job, begin);
    std::ptrdiff_t count = lesser(row - begin % row, end - begin);
    begin += count;
    line.scratch += static_cast<std::size_t>(chunk) * job.share_bytes;
    if (kHasShortLines && job.writes_first_k) {
      const std::ptrdiff_t done = topk_across_lines(line, steps, count);
      if (done == count) continue;
      move(line, steps, done);
      count -= done;
    }
    for (job.each(line); --count != 0; job.each(line)) move(line, steps, 1);
  }
}

PLUCK_NOINLINE void order_only_line(const LineJob& job) {
  LineTask line;
  seek(line, job, 0);
  job.each(line);
}

}  // namespace

void order_lines(const KernelContext& ctx, const LineJob& job) {
  const std::ptrdiff_t length = axis_size(job.data, job.axis);
  if (kPreferSize) {
    LineTask line;
    for (std::ptrdiff_t number = 0; number * length != job.data.count(); ++number) {
      seek(line, job, number);
      job.each(line);
    }
  } else {
    if (length == job.data.count()) return order_only_line(job);
    const std::ptrdiff_t lines = job.data.count() / length;
    void* const closure = const_cast<LineJob*>(&job);
    if (ctx.executor() == nullptr) return order_chunk(closure, 0, 0, lines);
    const std::ptrdiff_t cost =
        cost_of(length, 8) + cost_of(job.writes_first_k ? job.k : length, 32);
    // Lines that share their scratch must share a chunk.
    ctx.bulk_execute(lines, greater(grain_for(ctx, cost), lines / (job.shares + 1) + 1),
                     order_chunk, closure);
  }
}

}  // namespace pluck::detail
