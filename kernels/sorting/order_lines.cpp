// SPDX-License-Identifier: Apache-2.0
#include "kernels/sorting/order_lines.h"

#include "kernels/sorting/loops/short/insertion_list.h"

namespace pluck::detail {
namespace {

// Shapes an output, and sets `slots` to its first line.
PLUCK_FAST_INLINE void open_output(Tensor* out, const Shape& shape, int axis, Slots& slots) {
  slots = {nullptr, 0, 0};
  if (out == nullptr) return;
  set_shape(*out, shape);
  slots = {bytes_of(*out), axis < shape.rank() ? step_of(*out, axis) : 0, width_of(*out)};
}

}  // namespace

PLUCK_ALWAYS_INLINE bool LineJob::share_scratch(Call& call, const ScratchSize& size) {
  const Executor* const executor = call.context().executor();
  std::size_t fitting = 0;
  if (!kPreferSize && PLUCK_UNLIKELY(executor != nullptr)) {
    if (size.best != 0) {
      fitting = lesser(call.context().scratch().available() / size.best,
                       static_cast<std::size_t>(greater(executor->concurrency, 1)));
    }
    shares_ = fitting != 0 ? static_cast<int>(fitting) : (size.least != 0 ? 1 : kMaxChunks);
    // Without the slack for alignment, every share is aligned as the first.
    share_bytes_ = fitting != 0 ? size.best - (kScratchAlignment - 1) : 0;
  }
  return take_scratch(call, size, line_, greater<std::size_t>(fitting, 1));
}

template <InputSet kMayAlias>
bool LineJob::place(Call& call, const ScratchSize& size) {
  const Shape shape = plan_.shape();
  Tensor *const values = values_, *const indices = indices_;
  if (!check_ranked_dtypes(call, plan_.data, plan_.length(), values, indices) ||
      (values != nullptr && !call.place(*values, shape, "values", kMayAlias)) ||
      (indices != nullptr && !call.place(*indices, shape, "indices")) ||
      !share_scratch(call, size)) {
    return false;
  }
  open_output(values, shape, plan_.axis, line_.values);
  open_output(indices, shape, plan_.axis, line_.indices);
  return true;
}

template bool LineJob::place<0>(Call&, const ScratchSize&);
template bool LineJob::place<kFirstInput>(Call&, const ScratchSize&);

// A division for each axis needs no nest, whose stack the lines can use. Most calls seek once.
PLUCK_NOINLINE void LineJob::seek(std::ptrdiff_t begin, LineTask& line) const {
  const TensorView& data = plan_.data;
  Loop& lines = line.lines;
  line.run.first = bytes_of(data);
  if (values_ != nullptr) line.values.first = bytes_of(*values_);
  if (indices_ != nullptr) line.indices.first = bytes_of(*indices_);
  lines.size = 1;
  // The lines in the inner axes while those merge into one loop, and then 0.
  std::ptrdiff_t merged = 1;
  for (int axis = data.rank(); axis-- > 0;) {
    const std::ptrdiff_t size = data.shape()[axis];
    if (axis == plan_.axis || size == 1) continue;
    const int out_axis = axis > plan_.axis && !plan_.keeps_axis ? axis - 1 : axis;
    const auto step = [=](const Tensor* out) {
      return out != nullptr ? step_of(*out, out_axis) : 0;
    };
    const std::ptrdiff_t turn = begin % size;
    begin /= size;
    const Loop loop = {size - turn, {step_of(data, axis), step(values_), step(indices_)}};
    line.run.first += turn * loop.step[0];
    line.values.first += turn * loop.step[1];
    line.indices.first += turn * loop.step[2];
    const auto continues = [&](int i) {
      return static_cast<std::size_t>(loop.step[i]) ==
             static_cast<std::size_t>(merged) * static_cast<std::size_t>(lines.step[i]);
    };
    if (kHasLists && merged == 1) {
      lines = loop;
    } else if (!kPreferSize && continues(0) && continues(1) && continues(2)) {
      lines.size += (loop.size - 1) * merged;
    } else {
      merged = 0;
    }
    merged *= size;
  }
}

}  // namespace pluck::detail
