#include "kernels/common/map.h"

#include "kernels/common/loop_nest.h"
#include "kernels/common/map_tuning.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

struct MapJob {
  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const bool goes_across =
        !kPreferSize && nest[0].size <= tuning::kShortMapRow && nest[1].size > nest[0].size;
    MapBlock block;
    auto& columns = goes_across ? block.outer : block.inner;
    auto& rows = goes_across ? block.inner : block.outer;
    columns = nest[0];
    rows = nest[1];
    for (WalkOf<kMapOperands> walk(nest, begin, end); walk.next_block();) {
      for (int i = 0; i < kMapOperands; ++i) {
        block.address[i] = first[i] + static_cast<std::uintptr_t>(walk.offset(i));
      }
      columns.size = walk.columns();
      rows.size = walk.rows();
      loop(block, parameters);
    }
  }

  MapLoop loop;
  const void* parameters;
  const std::uintptr_t* first;
  LoopNestOf<kMapOperands> nest;
};

}  // namespace

void map(const KernelContext& ctx, const Tensor& out, std::initializer_list<MapInput> inputs,
         MapLoop loop, const void* parameters) {
  PLUCK_ASSERT(inputs.size() < kMapOperands);
  const std::ptrdiff_t count = out.count();
  if (count == 0) return;

  // Most calls are one dense row, and need no walker.
  MapBlock row = one_row(count, address_of(bytes_of(out)), width_of(out), 0, 0);
  bool is_one_row = out.is_dense();
  std::ptrdiff_t element_cost = width_of(out);
  int operand = 0;
  for (const MapInput input : inputs) {
    const TensorView& view = *input.view;
    row.address[++operand] = address_of(bytes_of(view));
    element_cost += width_of(view);
    if (view.count() == 1) continue;
    row.inner.step[operand] = width_of(view);
    is_one_row = is_one_row && view.is_dense() && view.count() == count;
  }
  if (is_one_row && ctx.executor() == nullptr) return loop(row, parameters);

  MapJob job{loop, parameters, row.address, {}};
  for (int axis = out.rank() - 1; axis >= 0; --axis) {
    LoopOf<kMapOperands> along = {out.shape()[axis], {step_of(out, axis), 0, 0, 0}};
    operand = 0;
    for (const MapInput input : inputs) {
      const int rank = out.rank() - input.trailing_axes;
      along.step[++operand] = axis < rank ? broadcast_step(*input.view, axis, rank) : 0;
    }
    job.nest.add_outer(along);
  }
  parallel_for<&MapJob::run>(ctx, job, count, element_cost);
}

}  // namespace pluck::detail
