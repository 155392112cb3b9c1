#include "kernels/elementwise/select.h"

#include "kernels/common/loop_nest.h"
#include "kernels/common/split_moves.h"
#include "kernels/elementwise/loops/select_block.h"

namespace pluck::detail {
namespace {

constexpr SelectSteps steps_of(const LoopOf<4>& loop) {
  return {loop.step[0], loop.step[1], loop.step[2], loop.step[3]};
}

class Selection {
 public:
  PLUCK_NOINLINE Selection(Isa isa, const TensorView& mask, const TensorView& yes,
                           const TensorView& no, const Tensor& out)
      : isa_(isa),
        width_(width_of(out)),
        start_{bytes_of(out), bytes_of(mask), bytes_of(yes), bytes_of(no)} {
    const int rank = out.rank();
    for (int axis = rank - 1; axis >= 0; --axis) {
      nest_.add_outer({out.shape()[axis],
                       {step_of(out, axis), broadcast_step(mask, axis, rank),
                        broadcast_step(yes, axis, rank), broadcast_step(no, axis, rank)}});
    }
  }

  PLUCK_ALWAYS_INLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    SelectBlock block = {{0, steps_of(nest_[0])}, {0, steps_of(nest_[1])}, width_};
    for (WalkOf<4> walk(nest_, begin, end); walk.next_block();) {
      block.inner.size = walk.columns();
      block.outer.size = walk.rows();
      select_block(isa_,
                   moved(start_, {walk.offset(0), walk.offset(1), walk.offset(2), walk.offset(3)}),
                   block);
    }
  }

 private:
  Isa isa_;
  std::ptrdiff_t width_;
  SelectPointers start_;
  LoopNestOf<4> nest_;
};

}  // namespace

void select_views(const KernelContext& ctx, const TensorView& mask, const TensorView& yes,
                  const TensorView& no, const Tensor& out) {
  if (out.count() == 0) return;
  split_moves<&Selection::run>(ctx, Selection(ctx.isa(), mask, yes, no, out), out.count(),
                               3 * width_of(out) + 1);
}

}  // namespace pluck::detail
