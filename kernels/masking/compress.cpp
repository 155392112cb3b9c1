// SPDX-License-Identifier: Apache-2.0
#include <pluck/masked.h>

#include "kernels/masking/masked_moves.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

// Makes `axis` non-negative, or -1 if the result is a list.
bool plan(Call& call, const TensorView& data, const TensorView& mask, OptionalAxis given_axis,
          int& axis) {
  if (!call.input(data, kData, "data") || !call.input(mask, kMask, "mask")) return false;
  axis = given_axis.value_or(0);
  if (!call.axis(axis, data.rank()) || !call.same_rank(mask.rank(), 1, "mask")) return false;
  if (!given_axis || data.rank() < 2) axis = -1;
  const std::ptrdiff_t length = axis < 0 ? data.count() : data.shape()[axis];
  return call.size_at_most(mask.count(), length, "mask", 0);
}

// The bytes of a slice, if one direct pass suits the call, and otherwise 0. The slices must lie one
// after another on both sides.
std::ptrdiff_t direct_row_bytes(const KernelContext& ctx, const TensorView& data,
                                const TensorView& mask, int axis, const Tensor& out) {
  if (!data.is_dense() || !mask.is_dense() || !out.is_dense()) return 0;
  const std::ptrdiff_t bytes = step_of(data, axis);
  const bool is_outermost = Access::strides(data)[axis] * data.shape()[axis] == data.count();
  const bool is_direct =
      packs_directly(mask.count(), bytes) && !splits_compaction(ctx, mask.count(), bytes);
  return is_outermost && is_direct ? bytes : 0;
}

FlatView first_slice(const TensorView& view, int axis) {
  FlatView slice(view.data());
  for (int other = view.rank() - 1; other >= 0; --other) {
    if (other != axis) slice.nest.add_outer({view.shape()[other], {step_of(view, other)}});
  }
  return slice;
}

// Gathers the hits along `axis` once for each run that the other axes make.
class SliceMover {
 public:
  SliceMover(const TensorView& data, int axis, const Tensor& out)
      : from_(first_slice(data, axis)),
        to_(first_slice(out, axis)),
        from_step_(step_of(data, axis)),
        to_step_(step_of(out, axis)),
        // Both first lines are made of the last axes, so the shorter divides the longer.
        run_{lesser(from_.nest[0].size, to_.nest[0].size), from_.nest[0].step[0],
             to_.nest[0].step[0], width_of(data)} {}

  void operator()(const HitBatch& batch) const {
    HitMove move{{}, {}, batch.hits, batch.count};
    for (std::ptrdiff_t position = 0; position != to_.nest.count(); position += run_.length) {
      from_.seek(position, move.sparse);
      to_.seek(position, move.packed);
      move.sparse = StridedPointer{move.sparse.address, from_step_}.after(batch.start);
      move.packed = StridedPointer{move.packed.address, to_step_}.after(batch.before);
      move_hits<true>(move, run_);
    }
  }

 private:
  FlatView from_;
  FlatView to_;
  std::ptrdiff_t from_step_;
  std::ptrdiff_t to_step_;
  HitRun run_;
};

// `out` has its shape, which is not empty.
PLUCK_NOINLINE void pack_slices(const KernelContext& ctx, const TensorView& data,
                                const TensorView& mask, int axis, const Tensor& out) {
  const SliceMover mover(data, axis, out);
  const Scan scan(mask_test(ctx.isa()), mask, mask.shape());
  compact(ctx, scan, cost_of(out.count() / out.shape()[axis], width_of(out)), HitConsumer(mover));
}

// Places and shapes `out`, and fills it if one direct pass can. Returns whether it is yet to fill.
PLUCK_NOINLINE bool place_slices(Call& call, const TensorView& data, const TensorView& mask,
                                 int axis, Tensor& out) {
  const KernelContext& ctx = call.context();
  const std::ptrdiff_t bytes = direct_row_bytes(ctx, data, mask, axis, out);
  // Rows lie in the same places however many there are, so ample room needs no count.
  const bool is_open = bytes != 0 && call.try_place(out, data.shape());
  if (!is_open) {
    const Shape shape = with_size(data.shape(), axis, count_true(ctx, mask, mask.count()));
    if (!call.place(out, shape, "out")) return false;
    set_shape(out, shape);
    if (out.count() == 0 || bytes == 0) return out.count() != 0;
  }
  const Byte* const end =
      pack_dense(bytes_of(out), bytes_of(data), bytes_of(mask), mask.count(), bytes);
  if (is_open) set_cut_shape(out, data.shape(), axis, (end - bytes_of(out)) / bytes);
  return false;
}

}  // namespace
}  // namespace detail

using namespace detail;

Error compress_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                   OptionalAxis axis, Output out) {
  Call call(ctx, "compress");
  int along = 0;
  if (plan(call, data, mask, axis, along) &&
      call.output_dtype(*out, exactly(data.dtype()), "out")) {
    if (along >= 0) {
      if (place_slices(call, data, mask, along, *out)) pack_slices(ctx, data, mask, along, *out);
    } else if (std::ptrdiff_t most = 0; place_selection(call, mask, mask.count(), *out, most)) {
      set_length(*out,
                 most > 0 ? pack_masked(ctx, data, data.shape(), mask, mask.shape(), *out) : 0);
    }
  }
  return call.finish();
}

Shape compress_shape(const TensorView& data, const TensorView& mask, OptionalAxis axis) {
  Query query;
  int along = 0;
  const bool has_slices = plan(query.call(), data, mask, axis, along) && along >= 0;
  return query.answer(has_slices ? with_size(data.shape(), along, mask.count()) : mask.shape());
}

ScratchSize compress_scratch(const TensorView& data, const TensorView& mask, OptionalAxis axis) {
  return no_scratch(compress_shape(data, mask, axis));
}

}  // namespace pluck
