#include "kernels/sorting/order_lines.h"
#include "kernels/sorting/sorting_tuning.h"

#include "kernels/sorting/loops/short/short_lines.h"
#include "runtime/parallel.h"

namespace pluck::detail {

Shape LinePlan::shape() const {
  const int rank = data.rank();
  ShapeBuilder shape;
  shape.append(data.shape(), 0, axis);
  // A 0-d tensor is one line of one element, and gains an axis only to be empty.
  if (rank > 0 ? keeps_axis : entries == 0) shape.append(entries);
  shape.append(data.shape(), lesser(axis + 1, rank), rank);
  return shape.get();
}

bool LineJob::share_scratch(Call& call, const ScratchSize& size) {
  const Executor* const executor = call.context().executor();
  std::size_t fitting = 0;
  if (!kPreferSize && executor != nullptr && size.best != 0) {
    fitting = lesser(call.context().scratch().available() / size.best,
                     static_cast<std::size_t>(greater(executor->concurrency, 1)));
    if (fitting != 0) {
      shares_ = static_cast<int>(fitting);
      // Without the slack for alignment, every share is aligned as the first.
      share_bytes_ = size.best - (kScratchAlignment - 1);
    } else if (size.least != 0) {
      shares_ = 1;
    }
  }
  return take_scratch(call, size, line_, greater<std::size_t>(fitting, 1));
}

template <InputSet kMayAlias>
bool LineJob::place(Call& call, const ScratchSize& size) {
  const Shape shape = plan_.shape();
  if (!check_ranked_dtypes(call, plan_.data, plan_.length(), values_, indices_) ||
      (values_ != nullptr && !call.place(*values_, shape, "values", kMayAlias)) ||
      (indices_ != nullptr && !call.place(*indices_, shape, "indices")) ||
      !share_scratch(call, size)) {
    return false;
  }
  if (values_ != nullptr) set_shape(*values_, shape);
  if (indices_ != nullptr) set_shape(*indices_, shape);
  return true;
}

template bool LineJob::place<0>(Call&, const ScratchSize&);
template bool LineJob::place<kFirstInput>(Call&, const ScratchSize&);

LineTask& LineJob::first_line(Isa isa, Order order, std::ptrdiff_t k) {
  const TensorView& data = plan_.data;
  const auto slots = [axis = plan_.axis](const Tensor* out) -> Slots {
    if (out == nullptr) return {};
    return {bytes_of(*out), axis < out->rank() ? step_of(*out, axis) : 0, width_of(*out)};
  };
  line_.run = {bytes_of(data), axis_step(data, plan_.axis), plan_.length(), data.dtype(), order};
  line_.values = slots(values_);
  line_.indices = slots(indices_);
  line_.k = k;
  line_.isa = isa;
  return line_;
}

// The nest and its walk are made afresh for each row of lines, of which most calls have one, so
// that their 200 bytes of stack are free while a line is ordered.
PLUCK_NOINLINE Loop LineJob::seek(std::ptrdiff_t begin, std::ptrdiff_t end, LineTask& line) const {
  const TensorView& data = plan_.data;
  LoopNest nest;
  for (int axis = data.rank(); axis-- > 0;) {
    if (axis == plan_.axis) continue;
    const int out_axis = axis > plan_.axis && !plan_.keeps_axis ? axis - 1 : axis;
    const auto step = [=](const Tensor* out) {
      return out != nullptr ? step_of(*out, out_axis) : 0;
    };
    nest.add_outer({data.shape()[axis], {step_of(data, axis), step(values_), step(indices_)}});
  }
  Walk walk(nest, begin, end);
  walk.next_line();
  line.run.first = line_.run.first + walk.offset(0);
  line.values.first = line_.values.first + walk.offset(1);
  line.indices.first = line_.indices.first + walk.offset(2);
  Loop row = nest[0];
  row.size = walk.columns();
  return row;
}

// One copy, and one frame, serves calls with threads and without.
PLUCK_NOINLINE void LineJob::run_chunk(int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) const {
  LineTask line = line_;
  line.scratch += static_cast<std::size_t>(chunk) * share_bytes_;
  while (begin != end) {
    Loop row = seek(begin, end, line);
    begin += row.size;
    const auto advance = [&](std::ptrdiff_t lines) {
      row.size -= lines;
      if (row.size == 0) return;
      line.run.first += lines * row.step[0];
      line.values.first += lines * row.step[1];
      line.indices.first += lines * row.step[2];
    };
    if constexpr (kHasShortLines) {
      if (line.k == plan_.entries && suits_lanes(line))
        advance(topk_in_lanes(line, row.step, row.size));
    }
    for (; row.size != 0; advance(1)) method_(line);
  }
}

void LineJob::run(const KernelContext& ctx, LineMethod method) {
  if (!kPreferSize && plan_.length() == plan_.data.count()) return method(line_);
  method_ = method;
  const std::ptrdiff_t count = plan_.data.count() / plan_.length();
  if (kPreferSize || ctx.executor() == nullptr) return run_chunk(0, 0, count);
  const std::ptrdiff_t cost = cost_of(line_.run.count, tuning::kScannedElementCost) +
                              cost_of(line_.k, tuning::kRankedEntryCost);
  // This grain makes no more chunks than there are shares.
  ctx.bulk_execute(count, greater(grain_for(ctx, cost), count / (shares_ + 1) + 1),
                   [this](int chunk, std::ptrdiff_t begin, std::ptrdiff_t end) {
                     run_chunk(chunk, begin, end);
                   });
}

}  // namespace pluck::detail
