#include <pluck/masked.h>

#include "kernels/engines/compaction.h"
#include "kernels/engines/masked_moves.h"
#include "kernels/engines/strided_copy.h"
#include "runtime/broadcast.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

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

// The true places of `mask`, broadcast to `count` elements.
std::ptrdiff_t count_true(const KernelContext& ctx, const TensorView& mask, std::ptrdiff_t count) {
  return count == 0 ? 0 : count / mask.count() * count_hits<TruePlaces>(ctx, mask);
}

// Places the list of the elements at the true places of `mask`, which is broadcast to `count`
// elements. Returns the most that it may have, or -1 on failure.
PLUCK_NOINLINE std::ptrdiff_t place_selection(Call& call, const TensorView& mask,
                                              std::ptrdiff_t count, const Tensor& out) {
  if (try_place_list(call, out, count)) return count;
  const std::ptrdiff_t length = count_true(call.context(), mask, count);
  return place_list(call, out, length, "out") ? length : -1;
}

PLUCK_FAST_INLINE bool plan_select(Call& call, const TensorView& data, const TensorView& mask,
                                   Shape& both) {
  return call.input(data, kData, "data") && call.input(mask, kMask, "mask") &&
         broadcast_with(call, both, mask.shape(), "mask");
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

bool plan_scatter(Call& call, const TensorView& data, const TensorView& mask,
                  const TensorView& source) {
  return call.input(data, kData, "data") && call.input(mask, kMask, "mask") &&
         call.input(source, exactly(data.dtype()), "source") &&
         broadcasts_to(call, mask.shape(), data.shape(), "mask");
}

bool source_suffices(Call& call, const TensorView& mask, const TensorView& source,
                     std::ptrdiff_t places) {
  if (source.count() >= places) return true;
  const std::ptrdiff_t needed = count_true(call.context(), mask, places);
  return needed <= source.count() ||
         call.fail(Error::shape_mismatch, "source", source.count(), needed);
}

PLUCK_NOINLINE bool place_runs(Call& call, const TensorView& data, const Tensor& values,
                               const Tensor* counts) {
  const bool may_try = counts == nullptr || !may_meet(values, *counts);
  const bool has_values = may_try && try_place_list(call, values, data.count());
  const bool has_counts =
      counts == nullptr || (may_try && try_place_list(call, *counts, data.count()));
  if (has_values && has_counts) return true;
  const std::ptrdiff_t runs = count_hits<RunStarts>(call.context(), data);
  return (has_values || place_list(call, values, runs, "values")) &&
         (has_counts || place_list(call, *counts, runs, "counts"));
}

}  // namespace
}  // namespace detail

Error masked_select_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                        Output out) {
  detail::Call call(ctx, "masked_select");
  Shape both = data.shape();
  if (detail::plan_select(call, data, mask, both) &&
      call.output_dtype(*out, detail::exactly(data.dtype()), "out")) {
    std::ptrdiff_t length = detail::place_selection(call, mask, both.count(), *out);
    if (length > 0) length = detail::pack_elements(ctx, data, mask, both, *out);
    if (length >= 0) detail::shape_list(*out, length);
  }
  return call.finish();
}

Shape masked_select_shape(const TensorView& data, const TensorView& mask) {
  detail::Query query;
  Shape both = data.shape();
  detail::plan_select(query.call(), data, mask, both);
  return query.answer(detail::list_shape(both.count()).get());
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
    if (along < 0) {
      std::ptrdiff_t length = detail::place_selection(call, mask, mask.count(), *out);
      if (length > 0) length = detail::pack_flattened(ctx, data, mask, *out);
      if (length >= 0) detail::shape_list(*out, length);
    } else if (detail::place_slices(call, data, along, detail::count_true(ctx, mask, mask.count()),
                                    *out) &&
               out->count() > 0) {
      detail::pack_slices(ctx, data, mask, along, *out);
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
      call.output(*out, data.shape(), detail::exactly(data.dtype()), "out", /*may_alias=*/1) &&
      detail::source_suffices(call, mask, source, data.count())) {
    detail::set_shape(*out, data.shape());
    detail::copy_view(ctx, data, *out);
    if (data.count() > 0 && source.count() > 0) detail::spread_elements(ctx, source, mask, *out);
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
      (!counts || call.index_output_dtype(*counts, data.count(), "counts")) &&
      detail::place_runs(call, data, *values, counts.get())) {
    const std::ptrdiff_t runs =
        data.count() > 0 ? detail::pack_runs(ctx, data, *values, counts.get()) : 0;
    detail::shape_list(*values, runs);
    if (counts) detail::shape_list(*counts, runs);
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
