// SPDX-License-Identifier: Apache-2.0
#include <pluck/ordering.h>

#include "kernels/common/flat_elements.h"
#include "kernels/common/keys/threshold_keys.h"
#include "kernels/common/loop_nest.h"
#include "kernels/sorting/position_heap.h"
#include "kernels/sorting/ranked_outputs.h"
#include "runtime/room.h"

namespace pluck {

using namespace detail;

namespace {

// Leaves the most entries of the result in `k`.
PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& data, std::ptrdiff_t& k,
                            double threshold) {
  if (!call.input(data, kData, "data")) return false;
  if (k < 0) return call.fail(Error::invalid_argument, "k", k);
  if (is_nan_threshold(threshold)) return call.fail_nan("threshold");
  k = lesser(k, data.count());
  return true;
}

// The runs of the elements that could be among the best `k` > 0. Operand 1 is the row-major index.
LoopNest contenders(const TensorView& data, std::ptrdiff_t k) {
  // Only the first k repeats of a broadcast axis can win. Leaving two keeps its loop in the nest,
  // so that a run's indices are always consecutive.
  const std::ptrdiff_t repeats = greater<std::ptrdiff_t>(k, 2);
  LoopNest nest;
  std::ptrdiff_t index_step = 1;
  for (int axis = data.rank(); axis-- > 0;) {
    const std::ptrdiff_t size = data.shape()[axis];
    const std::ptrdiff_t step = step_of(data, axis);
    nest.add_outer({step == 0 ? lesser(size, repeats) : size, {step, index_step}});
    index_step *= size;
  }
  return nest;
}

KeyRun run_of(const TensorView& data, const LoopNest& nest, std::ptrdiff_t offset) {
  return {bytes_of(data) + offset, nest[0].step[0], nest[0].size, data.dtype(),
          Order::greatest_first};
}

// The next two are not inlined, so that no nest takes stack while `topk_in_range` runs.

// How many elements have keys in `range`, up to `line.k`.
PLUCK_NOINLINE std::ptrdiff_t count_passing(const TensorView& data, const KeyRange& range,
                                            const LineTask& line) {
  const LoopNest nest = contenders(data, line.k);
  std::ptrdiff_t found = 0;
  for (Walk walk(nest); walk.next_line();) {
    const KeyRun run = run_of(data, nest, walk.offset(0));
    for (std::ptrdiff_t i = 0; (i = find_in_range(line.isa, run, i, range)) != run.count; ++i) {
      if (++found == line.k) return found;
    }
  }
  return found;
}

// `topk_in_range` over any number of runs.
PLUCK_NOINLINE std::ptrdiff_t topk_of_runs(const TensorView& data, const KeyRange& range,
                                           const LineTask& line) {
  const LoopNest nest = contenders(data, line.k);
  const FlatElements elements = {data, Order::greatest_first};
  const Slots order = line.position_slots(data.count());
  BestPositions<FlatElements> best(elements, order, line.k, range);
  for (Walk walk(nest); walk.next_line();) {
    best.offer_run(line.isa, run_of(data, nest, walk.offset(0)), walk.offset(1));
  }
  return best.finish(line.values);
}

// Places the outputs for `line.k` entries, or else for those that pass, to which it cuts `line.k`.
bool place_outputs(Call& call, const TensorView& data, const KeyRange& range, const Tensor* values,
                   const Tensor* indices, LineTask& line) {
  const auto count = [&] { return line.k != 0 ? count_passing(data, range, line) : 0; };
  const bool has_values = values != nullptr;
  line.k = place_lists(call, line.k, count, has_values ? *values : *indices,
                       has_values ? Name("values") : Name("indices"),
                       has_values ? indices : nullptr, "indices");
  return line.k >= 0;
}

std::ptrdiff_t write_best(const TensorView& data, const KeyRange& range, LineTask& line) {
  if (line.k == 0 || range.least > range.most) return 0;
  const std::ptrdiff_t step = data.is_dense() ? width_of(data) : step_of(data, data.rank() - 1);
  if (!data.is_dense() && (step == 0 || data.size(-1) != data.count())) {
    return topk_of_runs(data, range, line);
  }
  line.run = {bytes_of(data), step, data.count(), data.dtype(), Order::greatest_first};
  line.skipped = 0;
  line.lines.size = 1;
  return topk_in_range(line, range);
}

}  // namespace

Error topk_above_out(KernelContext& ctx, const TensorView& data, std::ptrdiff_t k, double threshold,
                     OptionalOutput values, OptionalOutput indices) {
  Call call(ctx, "topk_above");
  if (!plan(call, data, k, threshold)) return call.finish();
  const KeyRange range = keys_above(data.dtype(), threshold);
  // Left uncleared: each step fills in its part.
  LineTask line;
  line.k = k;
  line.isa = ctx.isa();
  if (check_ranked_dtypes(call, data, data.count(), values.get(), indices.get()) &&
      take_scratch(call, best_k_scratch(k, data.count(), want_of(indices.get())), line) &&
      place_outputs(call, data, range, values.get(), indices.get(), line)) {
    line.values = list_slots(values.get());
    line.indices = list_slots(indices.get());
    const std::ptrdiff_t length = write_best(data, range, line);
    if (values) set_length(*values, length);
    if (indices) set_length(*indices, length);
  }
  return call.finish();
}

Shape topk_above_shape(const TensorView& data, std::ptrdiff_t k, double threshold) {
  Query query;
  return query.answer(list_of(plan(query.call(), data, k, threshold) ? k : 0));
}

ScratchSize topk_above_scratch(const TensorView& data, std::ptrdiff_t k, double threshold,
                               Want want) {
  Query query;
  const bool planned = plan(query.call(), data, k, threshold) && check_want(query.call(), want);
  return query.answer(planned ? best_k_scratch(k, data.count(), want) : ScratchSize());
}

}  // namespace pluck
