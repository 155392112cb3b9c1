#include "kernels/common/reduce.h"

#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

// Gives an output's steps along the axes of the data, from the last to the first.
class OutputSteps {
 public:
  OutputSteps(const Tensor* out, const TensorView& data)
      : stride_(out != nullptr ? Access::strides(*out) + out->rank()
                               : Access::strides(data) + data.rank()),
        width_(out != nullptr ? width_of(*out) : 0) {}

  std::ptrdiff_t next() { return *--stride_ * width_; }

 private:
  const std::ptrdiff_t* stride_;
  std::ptrdiff_t width_;
};

}  // namespace

// Left uncleared: the body sets all of the block.
Reduction::Reduction(const TensorView& data, int axis, const Tensor* out, const Tensor* second,
                     AxisSet held) {
  const int rank = data.rank();
  PLUCK_ASSERT(data.count() > 0 && axis >= kEachElement && axis < greater(rank, 1));
  PLUCK_ASSERT(out == nullptr || second == nullptr || out->rank() == second->rank());
  block_.data = bytes_of(data);
  block_.out[0] = out != nullptr ? bytes_of(*out) : nullptr;
  block_.out[1] = second != nullptr ? bytes_of(*second) : nullptr;
  block_.along = {1, {width_of(data), 0, 0}};
  block_.index = 0;
  block_.chunk = 0;

  const Tensor* const any = out != nullptr ? out : second;
  const int missing = any != nullptr && any->rank() < rank ? axis : -1;
  OutputSteps first_steps(out, data);
  OutputSteps second_steps(second, data);
  for (int at = rank - 1; at >= 0; --at) {
    Loop loop{data.shape()[at], {step_of(data, at), 0, 0}};
    if (at != missing) {
      loop.step[1] = first_steps.next();
      loop.step[2] = second_steps.next();
    }
    if (at == axis) {
      block_.along = loop;
    } else if ((held >> at & 1U) == 0) {
      nest_.add_outer(loop);
    }
  }
  block_.across = nest_[0];
}

void Reduction::reverse() {
  Loop& along = block_.along;
  const std::ptrdiff_t last = along.size - 1;
  block_.data += last * along.step[0];
  block_.out[0] += last * along.step[1];
  block_.out[1] += last * along.step[2];
  for (std::ptrdiff_t& step : along.step) step = -step;
}

int Reduction::Job::split(const KernelContext& ctx, std::ptrdiff_t line_cost) const {
  return parallel_for<&Job::walk>(ctx, *this, lines.count(), line_cost);
}

void Reduction::Job::run_serially() const {
  // Most calls are one block, and a walk would add a fifth to a small one.
  if (!kPreferSize && lines.nest_.depth() <= 1) return function(closure, lines.block_);
  walk(0, 0, lines.count());
}

void Reduction::Job::walk(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const {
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

}  // namespace pluck::detail
