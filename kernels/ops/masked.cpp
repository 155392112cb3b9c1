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
std::ptrdiff_t place_selection(Call& call, const TensorView& mask, std::ptrdiff_t count,
                               const Tensor& out) {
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

bool place_runs(Call& call, const TensorView& data, const Tensor& values, const Tensor* counts) {
  const bool may_try = counts == nullptr || !may_meet(values, *counts);
  const bool has_values = may_try && try_place_list(call, values, data.count());
  const bool has_counts =
      counts == nullptr || (may_try && try_place_list(call, *counts, data.count()));
  if (has_values && has_counts) return true;
  const std::ptrdiff_t runs = count_hits<RunStarts>(call.context(), data);
  return (has_values || place_list(call, values, runs, "values")) &&
         (has_counts || place_list(call, *counts, runs, "counts"));
}

// The `accept` functions make all checks of a call. Their frames are gone when its engine runs.

// Returns the most elements that the list may have, or -1.
PLUCK_NOINLINE std::ptrdiff_t accept_select(const CallScope& scope, const TensorView& data,
                                            const TensorView& mask, const Tensor& out,
                                            Shape& both) {
  Call call(scope);
  const bool suits =
      plan_select(call, data, mask, both) && call.output_dtype(out, exactly(data.dtype()), "out");
  return suits ? place_selection(call, mask, both.count(), out) : -1;
}

// Likewise. If `axis` is then not negative, `out` has its shape, and this returns its elements.
PLUCK_NOINLINE std::ptrdiff_t accept_compress(const CallScope& scope, const TensorView& data,
                                              const TensorView& mask, OptionalAxis given_axis,
                                              Tensor& out, int& axis) {
  Call call(scope);
  if (!plan_compress(call, data, mask, given_axis, axis) ||
      !call.output_dtype(out, exactly(data.dtype()), "out")) {
    return -1;
  }
  if (axis < 0) return place_selection(call, mask, mask.count(), out);
  const ShapeBuilder shape =
      slices_shape(data.shape(), axis, count_hits<TruePlaces>(call.context(), mask));
  if (!call.place(out, shape.get(), "out")) return -1;
  set_shape(out, shape.get());
  return out.count();
}

PLUCK_NOINLINE bool accept_scatter(const CallScope& scope, const TensorView& data,
                                   const TensorView& mask, const TensorView& source, Tensor& out) {
  Call call(scope);
  return plan_scatter(call, data, mask, source) &&
         call.output(out, data.shape(), exactly(data.dtype()), "out", /*may_alias=*/1) &&
         source_suffices(call, mask, source, data.count());
}

PLUCK_NOINLINE bool accept_runs(const CallScope& scope, const TensorView& data,
                                const Tensor& values, const Tensor* counts) {
  Call call(scope);
  return call.input(data, kData, "data") &&
         call.output_dtype(values, exactly(data.dtype()), "values") &&
         (counts == nullptr || call.index_output_dtype(*counts, data.count(), "counts")) &&
         place_runs(call, data, values, counts);
}

}  // namespace
}  // namespace detail

Error masked_select_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                        Output out) {
  detail::CallScope scope(ctx, "masked_select");
  Shape both = data.shape();
  std::ptrdiff_t length = detail::accept_select(scope, data, mask, *out, both);
  if (length > 0) length = detail::pack_elements(ctx, data, mask, both, *out);
  if (length >= 0) detail::shape_list(*out, length);
  return scope.finish();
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
  detail::CallScope scope(ctx, "compress");
  int along = 0;
  const std::ptrdiff_t most = detail::accept_compress(scope, data, mask, axis, *out, along);
  if (most >= 0 && along < 0) {
    detail::shape_list(*out, most > 0 ? detail::pack_flattened(ctx, data, mask, *out) : 0);
  } else if (most > 0) {
    detail::pack_slices(ctx, data, mask, along, *out);
  }
  return scope.finish();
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
  detail::CallScope scope(ctx, "masked_scatter");
  if (detail::accept_scatter(scope, data, mask, source, *out)) {
    detail::set_shape(*out, data.shape());
    detail::copy_view(ctx, data, *out);
    if (data.count() > 0 && source.count() > 0) detail::spread_elements(ctx, source, mask, *out);
  }
  return scope.finish();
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
  detail::CallScope scope(ctx, "unique_consecutive");
  if (detail::accept_runs(scope, data, *values, counts.get())) {
    const std::ptrdiff_t runs =
        data.count() > 0 ? detail::pack_runs(ctx, data, *values, counts.get()) : 0;
    detail::shape_list(*values, runs);
    if (counts) detail::shape_list(*counts, runs);
  }
  return scope.finish();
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
