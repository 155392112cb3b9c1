// SPDX-License-Identifier: Apache-2.0
#include "kernels/masking/masked_moves.h"

#include "runtime/room.h"

namespace pluck::detail {
namespace {

// Where the mask is broadcast along the last axes, one test serves a run of elements.
template <class Mover>
void take_runs(LoopNestOf<1>& mask, Mover& mover) {
  const LoopOf<1> sparse = mover.sparse.nest[0];
  const LoopOf<1> packed = mover.packed.nest[0];
  const std::ptrdiff_t length = lesser(mask[0].size, sparse.size);
  if (length == 1 || mask[0].size % length != 0 || sparse.size % length != 0) return;
  if (mover.packed.nest.depth() == 1 && packed.size >= length) {
    // No hit reaches the part of a run that is left over at its end.
    mover.packed.nest[0].size -= packed.size % length;
  } else if (packed.size % length != 0) {
    return;
  }
  mover.run = {length, sparse.step[0], packed.step[0], mover.run.width};
  mask.group_turns(length);
  mover.sparse.nest.group_turns(length);
  mover.packed.nest.group_turns(length);
}

template <class Mover>
PLUCK_FAST_INLINE std::ptrdiff_t move_masked(const KernelContext& ctx, const TensorView& mask,
                                             const Shape& shape, Mover& mover) {
  Scan scan(mask_test(ctx.isa()), mask, shape);
  if (scan.elements.nest[0].step[0] == 0) take_runs(scan.elements.nest, mover);
  const HitRun& run = mover.run;
  return run.length * compact(ctx, scan, cost_of(run.length, run.width) + 1, HitConsumer(mover));
}

}  // namespace

template <bool kGather>
void HitMover<kGather>::operator()(const HitBatch& batch) const {
  HitMove move;
  // Each move takes the hits that lie within one line of each side.
  for (std::ptrdiff_t done = 0; done < batch.count; done += move.count) {
    const Hit* const hits = batch.hits + done;
    const std::ptrdiff_t line_end = hits[0] + sparse.seek(batch.start + hits[0], move.sparse);
    std::ptrdiff_t count =
        lesser(batch.count - done, packed.seek(batch.before + done, move.packed));
    if (hits[count - 1] >= line_end) {
      for (count = 1; hits[count] < line_end;) ++count;
    }
    move.sparse = move.sparse.after(-hits[0]);
    move.hits = hits;
    move.count = count;
    move_hits<kGather>(move, run);
  }
}
template struct HitMover<true>;

std::ptrdiff_t count_true(const KernelContext& ctx, const TensorView& mask, std::ptrdiff_t count) {
  return count == 0 ? 0 : count / mask.count() * count_hits(mask_test(ctx.isa()), mask);
}

bool place_selection(Call& call, const TensorView& mask, std::ptrdiff_t count, const Tensor& out,
                     std::ptrdiff_t& most) {
  const auto length = [&] { return count_true(call.context(), mask, count); };
  most = place_lists(call, count, length, out, "out");
  return most >= 0;
}

std::ptrdiff_t pack_masked(const KernelContext& ctx, const TensorView& data,
                           const Shape& data_shape, const TensorView& mask, const Shape& mask_shape,
                           const Tensor& out) {
  const std::ptrdiff_t count = mask_shape.count();
  const std::ptrdiff_t width = width_of(data);
  if (is_dense_as(data, data_shape) && is_dense_as(mask, mask_shape) && out.is_dense() &&
      compacts_directly(ctx, count, width + 1)) {
    return (pack_dense(bytes_of(out), bytes_of(data), bytes_of(mask), count, width) -
            bytes_of(out)) /
           width;
  }
  HitMover<true> mover(data, data_shape, list_elements(out), count);
  return move_masked(ctx, mask, mask_shape, mover);
}

void expand_masked(const KernelContext& ctx, const TensorView& source, const TensorView& mask,
                   const Tensor& out) {
  if (source.is_dense() && is_dense_as(mask, out.shape()) && out.is_dense() &&
      compacts_directly(ctx, out.count(), width_of(out) + 1)) {
    return expand_dense(bytes_of(out), bytes_of(source), bytes_of(mask), out.count(),
                        width_of(out));
  }
  HitMover<false> mover(out, out.shape(), source, source.shape());
  move_masked(ctx, mask, out.shape(), mover);
}

}  // namespace pluck::detail
