#include "kernels/common/reduce.h"

#include "runtime/parallel.h"

namespace pluck::detail {

// Left uncleared: the body sets all of the block.
Reduction::Reduction(const TensorView& data, int axis, const Tensor* out, const Tensor* second,
                     AxisSet held) {
  PLUCK_ASSERT(data.count() > 0 && axis >= kEachElement && axis < greater(data.rank(), 1));
  const int rank = data.rank();
  // An output that lacks the axis has the later ones a place earlier.
  const auto step_in = [&](const Tensor* output, int at) {
    return output == nullptr ? 0 : step_of(*output, at > axis ? at + output->rank() - rank : at);
  };
  block_.along = {1, {width_of(data), 0, 0}};
  for (int at = rank - 1; at >= 0; --at) {
    const std::ptrdiff_t size = data.shape()[at];
    if (at == axis) {
      const auto step_along = [&](const Tensor* output) {
        return output == nullptr || output->rank() < rank ? 0 : step_of(*output, at);
      };
      block_.along = {size, {step_of(data, at), step_along(out), step_along(second)}};
    } else if (size != 1 && (held >> at & 1U) == 0) {
      nest_.add_outer({size, {step_of(data, at), step_in(out, at), step_in(second, at)}});
    }
  }
  block_.across = nest_[0];
  block_.data = bytes_of(data);
  block_.out[0] = out != nullptr ? bytes_of(*out) : nullptr;
  block_.out[1] = second != nullptr ? bytes_of(*second) : nullptr;
  block_.index = 0;
  block_.chunk = 0;
}

void Reduction::reverse() {
  Loop& along = block_.along;
  const std::ptrdiff_t last = along.size - 1;
  block_.data += last * along.step[0];
  block_.out[0] += last * along.step[1];
  block_.out[1] += last * along.step[2];
  for (std::ptrdiff_t& step : along.step) step = -step;
}

struct Reduction::Job {
  const Reduction& lines;
  const void* closure;
  BlockFunction function;

  // One copy serves both calls in `parallel_for`.
  PLUCK_NOINLINE void run(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const LineBlock& first = lines.block_;
    LineBlock block = first;
    block.chunk = chunk;
    block.index = begin;
    for (Walk walk(lines.nest_, begin, end); walk.next_line(); block.index += walk.columns()) {
      block.data = first.data + walk.offset(0);
      block.out[0] = first.out[0] + walk.offset(1);
      block.out[1] = first.out[1] + walk.offset(2);
      block.across.size = walk.columns();
      function(closure, block);
    }
  }
};

int Reduction::drive(const KernelContext& ctx, std::ptrdiff_t line_cost, const void* closure,
                     BlockFunction function) const {
  const bool may_split = ctx.executor() != nullptr && line_cost != kSerial;
  // Most calls are one block, and a walk would cost a small one a third of its time.
  if (!kPreferSize && !may_split && nest_.depth() <= 1) {
    function(closure, block_);
    return 1;
  }
  const Job job{*this, closure, function};
  if (may_split) return parallel_for<&Job::run>(ctx, job, count(), line_cost);
  job.run(0, 0, count());
  return 1;
}

}  // namespace pluck::detail
