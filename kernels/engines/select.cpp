#include "kernels/engines/select.h"

#include "kernels/engines/loop_nest.h"
#include "kernels/micro/select_block.h"
#include "runtime/parallel.h"

namespace pluck::detail {
namespace {

constexpr SelectSteps steps_of(const LoopOf<4>& loop) {
  return {loop.step[0], loop.step[1], loop.step[2], loop.step[3]};
}

struct Selection {
  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    for (WalkOf<4> walk(nest, begin, end); walk.next_block();) {
      select_block(isa,
                   moved(start, {walk.offset(0), walk.offset(1), walk.offset(2), walk.offset(3)}),
                   {{walk.columns(), steps_of(nest[0])}, {walk.rows(), steps_of(nest[1])}, width});
    }
  }

  Isa isa;
  std::ptrdiff_t width;
  SelectPointers start;
  LoopNestOf<4> nest;
};

}  // namespace

void select_views(const KernelContext& ctx, const TensorView& mask, const TensorView& yes,
                  const TensorView& no, const Tensor& out) {
  if (out.count() == 0) return;
  Selection job = {
      ctx.isa(), width_of(out), {bytes_of(out), bytes_of(mask), bytes_of(yes), bytes_of(no)}, {}};
  const int rank = out.rank();
  for (int axis = rank - 1; axis >= 0; --axis) {
    job.nest.wrap({out.shape()[axis],
                   {step_of(out, axis), broadcast_step(mask, axis, rank),
                    broadcast_step(yes, axis, rank), broadcast_step(no, axis, rank)}});
  }
  parallel_for<&Selection::run>(ctx, job, out.count(), 3 * job.width + 1);
}

}  // namespace pluck::detail
