#include "kernels/engines/line_order.h"

#include "kernels/micro/short_lines.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// A `LoopNest` and its `Walk` would take the stack that a line needs for its heap. Lines are long
// enough to afford a division for each axis at the start of a row of them.

// The step of an output along an axis of the data. Past the lines' axis, it may have one axis
// fewer.
PLUCK_FAST_INLINE std::ptrdiff_t output_step(const LineJob& job, const Tensor* out, int axis) {
  if (out == nullptr) return 0;
  return step_of(*out, axis > job.axis ? axis + out->rank() - job.data.rank() : axis);
}

PLUCK_FAST_INLINE void start_slots(Slots& slots, const Tensor* out, int axis) {
  slots = {nullptr, 0, 0};
  if (out == nullptr) return;
  slots.first = bytes_of(*out);
  slots.width = width_of(*out);
  if (axis < out->rank()) slots.step = step_of(*out, axis);
}

PLUCK_FAST_INLINE void move(Line& line, const std::ptrdiff_t (&steps)[3], std::ptrdiff_t lines) {
  line.run.first += lines * steps[0];
  line.values.first += lines * steps[1];
  line.indices.first += lines * steps[2];
}

PLUCK_FAST_INLINE void start_line(Line& line, const LineJob& job) {
  const TensorView& data = job.data;
  line.run = {bytes_of(data), axis_step(data, job.axis), axis_size(data, job.axis), data.dtype(),
              job.order};
  start_slots(line.values, job.values, job.axis);
  start_slots(line.indices, job.indices, job.axis);
  line.k = job.k;
  line.scratch = job.scratch;
  line.has_best_scratch = job.has_best_scratch;
  line.isa = job.isa;
}

// Sets `line` to that of this number. Returns how many from there on lie `steps` apart, or 0 if
// there is no such line.
PLUCK_NOINLINE std::ptrdiff_t seek(Line& line, std::ptrdiff_t (&steps)[3], const LineJob& job,
                                   std::size_t number) {
  start_line(line, job);
  std::size_t row = 1;
  std::size_t rest = number;
  bool merges = true;
  for (int axis = job.data.rank(); axis-- > 0;) {
    const auto size = static_cast<std::size_t>(job.data.shape()[axis]);
    if (axis == job.axis || size == 1) continue;
    const std::ptrdiff_t own[3] = {step_of(job.data, axis), output_step(job, job.values, axis),
                                   output_step(job, job.indices, axis)};
    move(line, own, static_cast<std::ptrdiff_t>(rest % size));
    rest /= size;
    if constexpr (!kPreferSize) {
      for (int i = 0; i < 3; ++i) {
        if (row == 1) steps[i] = own[i];
        merges =
            merges && static_cast<std::size_t>(own[i]) == static_cast<std::size_t>(steps[i]) * row;
      }
      if (merges) row *= size;
    }
  }
  return rest != 0 ? 0 : static_cast<std::ptrdiff_t>(row - number % row);
}

PLUCK_NOINLINE void order_chunk(void* closure, int chunk, std::ptrdiff_t begin,
                                std::ptrdiff_t end) {
  const LineJob& job = *static_cast<const LineJob*>(closure);
  Line line;
  std::ptrdiff_t steps[3] = {};
  while (begin != end) {
    std::ptrdiff_t count =
        lesser(seek(line, steps, job, static_cast<std::size_t>(begin)), end - begin);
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
  Line line;
  start_line(line, job);
  job.each(line);
}

}  // namespace

void order_lines(const KernelContext& ctx, const LineJob& job) {
  if constexpr (kPreferSize) {
    Line line;
    std::ptrdiff_t steps[3];
    for (std::size_t number = 0; seek(line, steps, job, number) != 0; ++number) job.each(line);
  } else {
    const std::ptrdiff_t length = axis_size(job.data, job.axis);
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
