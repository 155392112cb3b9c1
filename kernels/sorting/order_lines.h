// SPDX-License-Identifier: Apache-2.0
// What topk, sort and kthvalue share: ordering each line along an axis, into values and indices.
//
// It walks the lines itself. The reduce driver's blocks would take the stack that a line needs for
// its heap, and that driver cannot hold the threads to the number that have a share of the scratch.
#pragma once

#include "kernels/sorting/ranked_outputs.h"
#include "runtime/parallel.h"

namespace pluck::detail {

struct LinePlan {
  const TensorView& data;
  int axis;
  // What each line gives, and whether the result has an axis for that.
  std::ptrdiff_t entries = 0;
  bool keeps_axis = true;

  PLUCK_ALWAYS_INLINE bool check_data(Call& call) {
    return call.input(data, kData, "data") && call.axis(axis, data.rank());
  }
  std::ptrdiff_t length() const { return axis_size(data, axis); }
  PLUCK_ALWAYS_INLINE bool is_empty() const { return data.count() == 0 || entries == 0; }

  // No size grows, so nothing overflows.
  PLUCK_FAST_INLINE Shape shape() const {
    Shape shape = Access::uncleared_shape();
    // A 0-d tensor is one line of one element, and gains an axis only to be empty.
    const int axes = entries == 0 ? greater(data.rank(), 1) : data.rank();
    std::ptrdiff_t count = 1;
    std::uint8_t rank = 0;
    for (int i = 0; i < axes; ++i) {
      if (i == axis && !keeps_axis) continue;
      count *= Access::sizes(shape)[rank++] = i == axis ? entries : data.shape()[i];
    }
    Access::rank(shape) = rank;
    Access::count(shape) = count;
    return shape;
  }
};

class LineJob {
 public:
  // Either output may be null. Left uncleared: `place` and `first_line` fill in the line.
  LineJob(const LinePlan& plan, Tensor* values, Tensor* indices)
      : plan_(plan), values_(values), indices_(indices) {}

  // Checks the outputs and takes the scratch, of which a line needs `size`. If all is well, it then
  // shapes the outputs. The values may be the inputs in `kMayAlias`.
  template <InputSet kMayAlias = 0>
  bool place(Call& call, const ScratchSize& size);

  // The first line of a plan that is not empty. The others differ only in where they lie.
  PLUCK_ALWAYS_INLINE LineTask& first_line(Isa isa, Order order, std::ptrdiff_t k) {
    const TensorView& data = plan_.data;
    line_.run = {bytes_of(data), axis_step(data, plan_.axis), plan_.length(), data.dtype(), order};
    line_.k = k;
    line_.skipped = k - plan_.entries;
    line_.isa = isa;
    return line_;
  }

  PLUCK_ALWAYS_INLINE void run(const KernelContext& ctx, LineMethod method) {
    line_.lines.size = 1;
    if (!kPreferSize && plan_.length() == plan_.data.count()) return method(line_);
    const std::ptrdiff_t count = plan_.data.count() / plan_.length();
    if (kPreferSize || ctx.executor() == nullptr) return run_lines(method, line_, 0, count);
    const std::ptrdiff_t cost = cost_of(line_.run.count, tuning::kScannedElementCost) +
                                cost_of(line_.k, tuning::kRankedEntryCost);
    // This grain makes no more chunks than there are shares.
    ctx.bulk_execute(count, greater(grain_for(ctx, cost), count / (shares_ + 1) + 1),
                     [this, method](int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
                       LineTask line = line_;
                       line.scratch += static_cast<std::size_t>(chunk) * share_bytes_;
                       run_lines(method, line, begin, end);
                     });
  }

 private:
  bool share_scratch(Call& call, const ScratchSize& size);
  // Moves `line` to number `begin`, and sets its `lines` to the evenly spaced ones from there.
  void seek(std::ptrdiff_t begin, LineTask& line) const;
  PLUCK_ALWAYS_INLINE void run_lines(LineMethod method, LineTask& line, std::ptrdiff_t begin,
                                     std::ptrdiff_t end) const {
    while (begin != end) {
      seek(begin, line);
      if (!kPreferSize) line.lines.size = lesser(line.lines.size, end - begin);
      begin += line.lines.size;
      method(line);
    }
  }

  const LinePlan& plan_;
  Tensor* values_;
  Tensor* indices_;
  LineTask line_;
  // Set only with an executor: the chunks of lines that can have a share of the scratch at once,
  // and the bytes between shares.
  int shares_;
  std::size_t share_bytes_;
};

}  // namespace pluck::detail
