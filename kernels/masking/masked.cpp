#include <pluck/masked.h>

#include "kernels/layout/strided_copy.h"
#include "kernels/masking/compaction.h"
#include "kernels/masking/masked_moves.h"
#include "runtime/broadcast.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

// The true places of `mask`, broadcast to `count` elements.
std::ptrdiff_t count_true(const KernelContext& ctx, const TensorView& mask, std::ptrdiff_t count) {
  return count == 0 ? 0 : count / mask.count() * count_hits<TruePlaces>(ctx, mask);
}

// Places the list of the elements at the true places of `mask`, which is broadcast to `count`
// elements. Returns the most that it may have, or -1 on failure.
std::ptrdiff_t place_selection(Call& call, const TensorView& mask, std::ptrdiff_t count,
                               const Tensor& out) {
  const auto length = [&] { return count_true(call.context(), mask, count); };
  return place_lists(call, count, length, out, "out");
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
  if (!call.axis(axis, data.rank()) || !call.same_rank(mask.rank(), 1, "mask")) return false;
  if (!given_axis || data.rank() < 2) axis = -1;
  const std::ptrdiff_t length = axis < 0 ? data.count() : data.shape()[axis];
  return call.size_at_most(mask.count(), length, "mask", 0);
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
  const Shape shape = with_size(data.shape(), axis, count_hits<TruePlaces>(call.context(), mask));
  if (!call.place(out, shape, "out")) return -1;
  set_shape(out, shape);
  return out.count();
}

PLUCK_NOINLINE bool accept_scatter(const CallScope& scope, const TensorView& data,
                                   const TensorView& mask, const TensorView& source, Tensor& out) {
  Call call(scope);
  return plan_scatter(call, data, mask, source) &&
         call.output(out, data.shape(), exactly(data.dtype()), "out", kFirstInput) &&
         source_suffices(call, mask, source, data.count());
}

}  // namespace
}  // namespace detail

using namespace detail;

Error masked_select_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                        Output out) {
  CallScope scope(ctx, "masked_select");
  Shape both = data.shape();
  std::ptrdiff_t length = accept_select(scope, data, mask, *out, both);
  if (length > 0) length = pack_elements(ctx, data, mask, both, *out);
  if (length >= 0) set_length(*out, length);
  return scope.finish();
}

Shape masked_select_shape(const TensorView& data, const TensorView& mask) {
  Query query;
  Shape both = data.shape();
  plan_select(query.call(), data, mask, both);
  return query.answer(list_of(both.count()));
}

ScratchSize masked_select_scratch(const TensorView& data, const TensorView& mask) {
  return no_scratch(masked_select_shape(data, mask));
}

Error compress_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                   OptionalAxis axis, Output out) {
  CallScope scope(ctx, "compress");
  int along = 0;
  const std::ptrdiff_t most = accept_compress(scope, data, mask, axis, *out, along);
  if (most >= 0 && along < 0) {
    set_length(*out, most > 0 ? pack_flattened(ctx, data, mask, *out) : 0);
  } else if (most > 0) {
    pack_slices(ctx, data, mask, along, *out);
  }
  return scope.finish();
}

Shape compress_shape(const TensorView& data, const TensorView& mask, OptionalAxis axis) {
  Query query;
  int along = 0;
  const bool has_slices = plan_compress(query.call(), data, mask, axis, along) && along >= 0;
  return query.answer(has_slices ? with_size(data.shape(), along, mask.count()) : mask.shape());
}

ScratchSize compress_scratch(const TensorView& data, const TensorView& mask, OptionalAxis axis) {
  return no_scratch(compress_shape(data, mask, axis));
}

Error masked_scatter_out(KernelContext& ctx, const TensorView& data, const TensorView& mask,
                         const TensorView& source, Output out) {
  CallScope scope(ctx, "masked_scatter");
  if (accept_scatter(scope, data, mask, source, *out)) {
    set_shape(*out, data.shape());
    copy_view(ctx, data, *out);
    if (data.count() > 0 && source.count() > 0) spread_elements(ctx, source, mask, *out);
  }
  return scope.finish();
}

Shape masked_scatter_shape(const TensorView& data, const TensorView& mask,
                           const TensorView& source) {
  Query query;
  plan_scatter(query.call(), data, mask, source);
  return query.answer(data.shape());
}

ScratchSize masked_scatter_scratch(const TensorView& data, const TensorView& mask,
                                   const TensorView& source) {
  return no_scratch(masked_scatter_shape(data, mask, source));
}

}  // namespace pluck
