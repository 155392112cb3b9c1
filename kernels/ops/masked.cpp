#include <pluck/masked.h>

#include "kernels/engines/masked_moves.h"
#include "kernels/engines/strided_copy.h"
#include "runtime/call.h"

namespace pluck {
namespace detail {
namespace {

// The size of `view` along `axis` of `rank` axes, counted from the last.
std::ptrdiff_t aligned_size(const TensorView& view, int axis, int rank) {
  const int own_axis = axis - (rank - view.rank());
  return own_axis < 0 ? 1 : view.shape()[own_axis];
}

// The size along `axis` of what the two broadcast to, if they do.
std::ptrdiff_t common_size(const TensorView& a, const TensorView& b, int axis, int rank) {
  const std::ptrdiff_t size = aligned_size(a, axis, rank);
  return size != 1 ? size : aligned_size(b, axis, rank);
}

ShapeBuilder list_shape(std::ptrdiff_t length) {
  ShapeBuilder shape;
  shape.append(length);
  return shape;
}

// These keep their shapes off the stack while the engine runs.
PLUCK_NOINLINE bool try_place_list(Call& call, const Tensor& out, std::ptrdiff_t length) {
  return call.try_place(out, list_shape(length).get());
}
PLUCK_NOINLINE bool place_list(Call& call, const Tensor& out, std::ptrdiff_t length, Name name) {
  return call.place(out, list_shape(length).get(), name);
}
PLUCK_NOINLINE void shape_list(Tensor& out, std::ptrdiff_t length) {
  set_shape(out, list_shape(length).get());
}

// Covers the `count` elements that `mask` and `other` broadcast to.
void cover_both(Compaction& compaction, const TensorView& other, std::ptrdiff_t count) {
  const TensorView& mask = compaction.tested();
  const int rank = greater(mask.rank(), other.rank());
  for (int axis = count > 0 ? rank - 1 : -1; axis >= 0; --axis) {
    compaction.nest().wrap({common_size(mask, other, axis, rank),
                            {broadcast_step(mask, axis, rank), broadcast_step(other, axis, rank)}});
  }
  compaction.cover(count, width_of(other) + 1);
}

// The true places of a compaction's mask, which may be broadcast to its length.
std::ptrdiff_t count_true(Compaction& compaction) {
  const TensorView& mask = compaction.tested();
  const std::ptrdiff_t length = compaction.length();
  if (length == 0 || (mask.count() == length && !Access::self_overlapping(mask))) {
    return compaction.count();
  }
  const KernelContext& ctx = compaction.context();
  return length / mask.count() * count_without_repeats(ctx, mask, mask_test(ctx.isa()));
}

// Makes `out` the list of the elements of `data` at the hits.
void pack_list(Call& call, Compaction& compaction, const TensorView& data, Tensor& out) {
  std::ptrdiff_t length = compaction.length();
  if (!try_place_list(call, out, length)) {
    length = count_true(compaction);
    if (!place_list(call, out, length, "out")) return;
  }
  shape_list(out, length > 0 ? pack_elements(compaction, data, list_places(out)) : 0);
}

// Sets `count` to the elements that the two broadcast to.
PLUCK_NOINLINE bool plan_select(Call& call, const TensorView& data, const TensorView& mask,
                                std::ptrdiff_t& count) {
  if (!call.input(data, kData, "data") || !call.input(mask, kMask, "mask")) return false;
  const int rank = greater(data.rank(), mask.rank());
  ShapeBuilder both;
  for (int axis = 0; axis < rank; ++axis) {
    const std::ptrdiff_t size = common_size(data, mask, axis, rank);
    const std::ptrdiff_t mask_size = aligned_size(mask, axis, rank);
    if (mask_size != 1 && !call.same_size(mask_size, size, "mask")) return false;
    both.append(size);
  }
  count = both.get().count();
  return both.get().ok() || call.fail(both.get().error(), "mask");
}

// Makes `axis` non-negative, or -1 if the result is a list.
bool plan_compress(Call& call, const TensorView& data, const TensorView& mask,
                   OptionalAxis given_axis, int& axis) {
  if (!call.input(data, kData, "data") || !call.input(mask, kMask, "mask")) return false;
  axis = given_axis.value_or(0);
  if (!call.axis(axis, data.rank()) || !call.same_size(mask.rank(), 1, "mask")) return false;
  if (!given_axis || data.rank() < 2) axis = -1;
  const std::ptrdiff_t length = axis < 0 ? data.count() : data.shape()[axis];
  return mask.count() <= length || call.fail(Error::shape_mismatch, "mask", mask.count(), length);
}

ShapeBuilder slices_shape(const Shape& data, int axis, std::ptrdiff_t slices) {
  ShapeBuilder shape;
  shape.append(data, 0, axis);
  shape.append(slices);
  shape.append(data, axis + 1, data.rank());
  return shape;
}

PLUCK_NOINLINE bool place_slices(Call& call, const TensorView& data, int axis,
                                 std::ptrdiff_t slices, Tensor& out) {
  const ShapeBuilder shape = slices_shape(data.shape(), axis, slices);
  if (!call.place(out, shape.get(), "out")) return false;
  set_shape(out, shape.get());
  return true;
}

// Covers the first elements of `data`, one for each of the 1-d mask.
PLUCK_NOINLINE void cover_flattened(Compaction& compaction, const TensorView& data) {
  const TensorView& mask = compaction.tested();
  std::ptrdiff_t inner = 1;
  for (int axis = data.rank() - 1; axis >= 0 && inner < mask.count(); --axis) {
    compaction.nest().wrap({data.shape()[axis], {inner * step_of(mask, 0), step_of(data, axis)}});
    inner *= data.shape()[axis];
  }
  compaction.cover(mask.count(), width_of(data) + 1);
}

PLUCK_NOINLINE void cover_slices(Compaction& compaction, const TensorView& data, int axis) {
  const TensorView& mask = compaction.tested();
  if (mask.count() == 0) return;
  wrap_axes(compaction.nest(), mask, 0, 1);
  compaction.cover(mask.count(), cost_of(data.count() / data.shape()[axis], width_of(data)));
}

bool plan_scatter(Call& call, const TensorView& data, const TensorView& mask,
                  const TensorView& source) {
  if (!call.input(data, kData, "data") || !call.input(mask, kMask, "mask") ||
      !call.input(source, exactly(data.dtype()), "source")) {
    return false;
  }
  const int rank = data.rank();
  if (mask.rank() > rank) return call.fail(Error::shape_mismatch, "mask", mask.rank(), rank);
  for (int axis = 0; axis < rank; ++axis) {
    const std::ptrdiff_t size = aligned_size(mask, axis, rank);
    if (size != 1 && !call.same_size(size, data.shape()[axis], "mask")) return false;
  }
  return true;
}

// `out` is placed, but room has no strides until it is shaped.
PLUCK_NOINLINE void cover_output(Compaction& compaction, const Shape& shape, const Tensor& out) {
  const TensorView& mask = compaction.tested();
  LoopNest& nest = compaction.nest();
  for (int axis = shape.count() > 0 ? shape.rank() - 1 : -1; axis >= 0; --axis) {
    const std::ptrdiff_t step = out.is_room() ? nest.count() * width_of(out) : step_of(out, axis);
    nest.wrap({shape[axis], {broadcast_step(mask, axis, shape.rank()), step}});
  }
  compaction.cover(shape.count(), width_of(out) + 1);
}

PLUCK_NOINLINE void scatter(Call& call, const TensorView& data, const TensorView& mask,
                            const TensorView& source, Tensor& out) {
  const KernelContext& ctx = call.context();
  Compaction compaction(ctx, mask, mask_test(ctx.isa()));
  cover_output(compaction, data.shape(), out);
  if (source.count() < data.count()) {
    const std::ptrdiff_t needed = count_true(compaction);
    if (needed > source.count()) {
      call.fail(Error::shape_mismatch, "source", source.count(), needed);
      return;
    }
  }
  set_shape(out, data.shape());
  copy_view(ctx, data, out);
  spread_elements(compaction, source, out);
}

void unique_consecutive(Call& call, const TensorView& data, Tensor& values, Tensor* counts) {
  const KernelContext& ctx = call.context();
  Compaction compaction(ctx, data, run_start_test(data.dtype(), ctx.isa()));
  cover_both(compaction, data, data.count());
  std::ptrdiff_t runs = data.count();
  // With two outputs, the worst case of one could lie over the result of the other.
  if (counts != nullptr || !try_place_list(call, values, runs)) {
    runs = compaction.count();
    if (!place_list(call, values, runs, "values") ||
        (counts != nullptr && !place_list(call, *counts, runs, "counts"))) {
      return;
    }
  }
  runs = pack_runs(compaction, values, counts);
  shape_list(values, runs);
  if (counts != nullptr) shape_list(*counts, runs);
}

}  // namespace
}  // namespace detail

Error masked_select_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                        Output out) {
  detail::Call call(ctx, "masked_select");
  std::ptrdiff_t count = 0;
  if (detail::plan_select(call, data, mask, count) &&
      call.output_dtype(*out, detail::exactly(data.dtype()), "out")) {
    detail::Compaction compaction(ctx, mask, detail::mask_test(ctx.isa()));
    detail::cover_both(compaction, data, count);
    detail::pack_list(call, compaction, data, *out);
  }
  return call.finish();
}

Shape masked_select_shape(const TensorView& data, const TensorView& mask) {
  detail::Query query;
  std::ptrdiff_t count = 0;
  detail::plan_select(query.call(), data, mask, count);
  return query.answer(detail::list_shape(count).get());
}

ScratchSize masked_select_scratch(const TensorView& data, const TensorView& mask) {
  return detail::no_scratch(masked_select_shape(data, mask));
}

Error compress_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                   OptionalAxis axis, Output out) {
  detail::Call call(ctx, "compress");
  int along = 0;
  if (detail::plan_compress(call, data, mask, axis, along) &&
      call.output_dtype(*out, detail::exactly(data.dtype()), "out")) {
    detail::Compaction compaction(ctx, mask, detail::mask_test(ctx.isa()));
    if (along < 0) {
      detail::cover_flattened(compaction, data);
      detail::pack_list(call, compaction, data, *out);
    } else {
      detail::cover_slices(compaction, data, along);
      if (detail::place_slices(call, data, along, compaction.count(), *out) && out->count() > 0) {
        detail::pack_slices(compaction, data, along, *out);
      }
    }
  }
  return call.finish();
}

Shape compress_shape(const TensorView& data, const TensorView& mask, OptionalAxis axis) {
  detail::Query query;
  int along = 0;
  const bool has_slices =
      detail::plan_compress(query.call(), data, mask, axis, along) && along >= 0;
  return query.answer(has_slices ? detail::slices_shape(data.shape(), along, mask.count()).get()
                                 : mask.shape());
}

ScratchSize compress_scratch(const TensorView& data, const TensorView& mask, OptionalAxis axis) {
  return detail::no_scratch(compress_shape(data, mask, axis));
}

Error masked_scatter_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                         const TensorView& source, Output out) {
  detail::Call call(ctx, "masked_scatter");
  if (detail::plan_scatter(call, data, mask, source) &&
      call.output(*out, data.shape(), detail::exactly(data.dtype()), "out", /*may_alias=*/1)) {
    detail::scatter(call, data, mask, source, *out);
  }
  return call.finish();
}

Shape masked_scatter_shape(const TensorView& data, const TensorView& mask,
                           const TensorView& source) {
  detail::Query query;
  detail::plan_scatter(query.call(), data, mask, source);
  return query.answer(data.shape());
}

ScratchSize masked_scatter_scratch(const TensorView& data, const TensorView& mask,
                                   const TensorView& source) {
  return detail::no_scratch(masked_scatter_shape(data, mask, source));
}

Error unique_consecutive_out(KernelContext& ctx, const TensorView& data, Output values,
                             OptionalOutput counts) {
  detail::Call call(ctx, "unique_consecutive");
  if (call.input(data, detail::kData, "data") &&
      call.output_dtype(*values, detail::exactly(data.dtype()), "values") &&
      (!counts || call.index_output_dtype(*counts, data.count(), "counts"))) {
    detail::unique_consecutive(call, data, *values, counts.get());
  }
  return call.finish();
}

Shape unique_consecutive_shape(const TensorView& data) {
  detail::Query query;
  query.call().input(data, detail::kData, "data");
  return query.answer(detail::list_shape(data.count()).get());
}

ScratchSize unique_consecutive_scratch(const TensorView& data) {
  return detail::no_scratch(unique_consecutive_shape(data));
}

}  // namespace pluck
