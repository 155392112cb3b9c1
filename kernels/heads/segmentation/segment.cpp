// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/segment.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/heads/scores.h"
#include "kernels/indexing/bincount.h"
#include "kernels/reduction/extreme_search.h"
#include "runtime/room.h"

namespace pluck {
namespace detail {
namespace {

PLUCK_FAST_INLINE bool plan(Call& call, const TensorView& scores, int& axis, Shape& pixels) {
  return call.input(scores, kScores, "scores") && call.axis(axis, scores.rank()) &&
         check_at_least(call, extreme_shape(scores.shape(), axis, false, pixels), 1, "axis");
}

}  // namespace
}  // namespace detail

using namespace detail;

Error segment_out(KernelContext& ctx, const TensorView& scores, int axis, Output labels,
                  OptionalOutput counts) {
  Call call(ctx, "segment");
  Shape pixels = Access::uncleared_shape();
  if (!plan(call, scores, axis, pixels)) return call.finish();
  const std::ptrdiff_t classes = axis_size(scores, axis);
  if (call.index_output_dtype(*labels, classes - 1, "labels") &&
      call.place(*labels, pixels, "labels") &&
      (!counts || (call.index_output_dtype(*counts, pixels.count(), "counts") &&
                   place_list(call, *counts, classes, "counts")))) {
    set_shape(*labels, pixels);
    if (counts) set_length(*counts, classes);
    if (scores.count() != 0) {
      const ExtremeRule rule{scores.dtype(), Order::greatest_first, false, ctx.isa()};
      search_lines(ctx, {scores, axis, rule, choose_extreme_loop<Order::greatest_first>}, *labels);
    }
    if (counts) bincount(ctx, *labels, IndexPolicy(), IndexValidity::in_range, *counts);
  }
  return call.finish();
}

std::array<Shape, 2> segment_shape(const TensorView& scores, int axis) {
  Query query;
  Shape pixels;
  const std::ptrdiff_t classes =
      plan(query.call(), scores, axis, pixels) ? axis_size(scores, axis) : 0;
  return {query.answer(pixels), query.answer(list_of(classes))};
}

ScratchSize segment_scratch(const TensorView& scores, int axis) {
  return no_scratch(segment_shape(scores, axis)[0]);
}

}  // namespace pluck
