// What topk, sort and kthvalue share: ordering each line along an axis, into values and indices.
//
// It walks the lines itself. The reduce driver's blocks would take the stack that a line needs for
// its heap, and that driver cannot hold the threads to the number that have a share of the scratch.
#pragma once

#include "kernels/common/loop_nest.h"
#include "kernels/sorting/ranked_outputs.h"

namespace pluck::detail {

struct LinePlan {
  const TensorView& data;
  int axis;
  // What each line gives, and whether the result has an axis for that.
  std::ptrdiff_t entries = 0;
  bool keeps_axis = true;

  bool check_data(Call& call) {
    return call.input(data, kData, "data") && call.axis(axis, data.rank());
  }
  std::ptrdiff_t length() const { return axis_size(data, axis); }
  bool is_empty() const { return data.count() == 0 || entries == 0; }
  Shape shape() const;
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
  LineTask& first_line(Isa isa, Order order, std::ptrdiff_t k);

  void run(const KernelContext& ctx, LineMethod method);

 private:
  bool share_scratch(Call& call, const ScratchSize& size);
  // Moves `line` to number `begin`, and returns the loop over the evenly spaced lines from there.
  Loop seek(std::ptrdiff_t begin, std::ptrdiff_t end, LineTask& line) const;
  void run_chunk(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const;

  const LinePlan& plan_;
  Tensor* values_;
  Tensor* indices_;
  LineTask line_;
  LineMethod method_ = nullptr;
  // The chunks of lines that can have a share of the scratch at once, and the bytes between shares.
  int shares_ = kMaxChunks;
  std::size_t share_bytes_ = 0;
};

}  // namespace pluck::detail
