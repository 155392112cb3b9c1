#include "kernels/masking/runs.h"

#include "kernels/common/element_bits.h"
#include "kernels/common/flat_elements.h"
#include "kernels/masking/compaction.h"
#include "kernels/masking/loops/move_hits.h"

namespace pluck::detail {
namespace {

// Up to here, scanning every repeat is quicker than reckoning with each element.
constexpr std::ptrdiff_t kMostScannedRepeats = 64;

// For data whose broadcast axes show each element `repeats` times. What precedes a repeat depends
// only on the innermost axis along which it is not the first, so the repeats are judged in groups.
PLUCK_NOINLINE std::ptrdiff_t count_runs_by_element(const TensorView& data,
                                                    std::ptrdiff_t repeats) {
  const FlatElements elements{data, Order::greatest_first};
  std::ptrdiff_t runs = 1;
  for (std::ptrdiff_t index = 0; index < data.count(); index = next_distinct(data, index)) {
    const AnyKey key = elements.key(index);
    std::ptrdiff_t outer_repeats = repeats;
    std::ptrdiff_t inner = 1;
    for (int axis = data.rank() - 1; axis >= 0; inner *= data.shape()[axis--]) {
      const std::ptrdiff_t size = data.shape()[axis];
      if (step_of(data, axis) == 0) {
        outer_repeats /= size;
        if (elements.key(index + inner - 1) != key) runs += outer_repeats * (size - 1);
      } else if (index / inner % size != 0) {
        if (elements.key(index - 1) != key) runs += outer_repeats;
        break;
      }
    }
  }
  return runs;
}

struct PackRuns {
  Turns turns;
  const Tensor& values;
  const Tensor* counts;

  // A chunk has a hit of its own. It starts one turn early, for the element before, and its last
  // run may end in a later chunk.
  PLUCK_NOINLINE std::ptrdiff_t fill(std::ptrdiff_t begin, std::ptrdiff_t end,
                                     std::ptrdiff_t hits) const {
    const TensorView& data = turns.tested;
    std::ptrdiff_t run_start = -1;
    std::ptrdiff_t run_end = turns.count;
    HitBatches<RunStarts> batch(turns, greater<std::ptrdiff_t>(begin - 1, 0),
                                counts != nullptr ? run_end : end);
    while (run_end == turns.count && batch.next(turns.line.first_axis > 0)) {
      const std::ptrdiff_t start = batch.start();
      const Hit* const list = batch.hits() + (start < begin ? 1 : 0);
      std::ptrdiff_t size = batch.hits() + batch.size() - list;
      while (size > 0 && start + list[size - 1] >= end) run_end = start + list[--size];
      if (size == 0) continue;
      take_hits({batch.places_in(data, turns.line), list_places(values).after(hits), list, size},
                {1, 0, 0, width_of(data)});
      if (counts != nullptr) {
        if (run_start >= 0) store_count(hits - 1, start + list[0] - run_start);
        store_gaps(hits, list, size - 1);
        run_start = start + list[size - 1];
      }
      hits += size;
    }
    if (counts != nullptr) store_count(hits - 1, run_end - run_start);
    return hits;
  }

  PLUCK_NOINLINE void store_count(std::ptrdiff_t run, std::ptrdiff_t count) const {
    store_index(list_places(*counts).after(run).pointer(), width_of(*counts), count);
  }

  PLUCK_NOINLINE void store_gaps(std::ptrdiff_t first_run, const Hit* list,
                                 std::ptrdiff_t gaps) const {
    Places to = list_places(*counts).after(first_run);
    with_width<kBuiltIndices>(width_of(*counts), [&](auto bits) PLUCK_INLINE_LAMBDA {
      for (std::ptrdiff_t i = 0; i < gaps; ++i) {
        to.put(static_cast<decltype(bits)>(list[i + 1] - list[i]));
      }
    });
  }
};

}  // namespace

std::ptrdiff_t count_runs(const KernelContext& ctx, const TensorView& data) {
  if (data.count() == 0) return 0;
  std::ptrdiff_t repeats = 1;
  for (int axis = 0; axis < data.rank(); ++axis) {
    if (step_of(data, axis) == 0) repeats *= data.shape()[axis];
  }
  return repeats > kMostScannedRepeats ? count_runs_by_element(data, repeats)
                                       : count_hits<RunStarts>(ctx, data);
}

std::ptrdiff_t pack_runs(const KernelContext& ctx, const TensorView& data, const Tensor& values,
                         const Tensor* counts) {
  return compact<RunStarts>(PackRuns{{ctx, data}, values, counts}, width_of(data) + 1);
}

}  // namespace pluck::detail
