// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/segment.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/heads/outputs.h"
#include "kernels/heads/ranking.h"
#include "kernels/heads/segmentation/resized_labels.h"
#include "kernels/indexing/bincount.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& view, std::ptrdiff_t height, std::ptrdiff_t width,
          Scores& scores) {
  return scores.read(call, view, 3, "scores") && check_at_least(call, view.count(), 1, "scores") &&
         call.size_at_most(scores.axis[0].size, UINT16_MAX, "scores", view.rank() - 3) &&
         call.size_at_most(scores.axis[1].size, UINT16_MAX, "scores", view.rank() - 2) &&
         check_image_side(call, height, "height") && check_image_side(call, width, "width") &&
         check_at_most(call, width, INT32_MAX / height, "width");
}

}  // namespace
}  // namespace detail

using namespace detail;

Error segment_resized_out(KernelContext& ctx, const TensorView& scores, std::ptrdiff_t height,
                          std::ptrdiff_t width, Output labels, OptionalOutput counts,
                          const SegmentResizedOptions& options) {
  Call call(ctx, "segment_resized");
  Scores input;
  ScratchArena granted;
  if (!plan(call, scores, height, width, input)) return call.finish();
  const std::ptrdiff_t classes = input.axis[2].size;
  const Shape pixels = table_of(height, width);
  if (call.index_output_dtype(*labels, classes - 1, "labels") &&
      call.place(*labels, pixels, "labels") &&
      (!counts || (call.index_output_dtype(*counts, pixels.count(), "counts") &&
                   place_list(call, *counts, classes, "counts"))) &&
      call.scratch(fixed_size(resized_labels_layout(input, width)), granted)) {
    set_shape(*labels, pixels);
    write_resized_labels(ctx.isa(), input, options.align_corners, granted, *labels);
    if (counts) {
      set_length(*counts, classes);
      bincount(ctx, *labels, IndexPolicy(), IndexValidity::in_range, *counts);
    }
  }
  return call.finish();
}

std::array<Shape, 2> segment_resized_shape(const TensorView& scores, std::ptrdiff_t height,
                                           std::ptrdiff_t width,
                                           const SegmentResizedOptions& /*options*/) {
  Query query;
  Scores input;
  plan(query.call(), scores, height, width, input);
  return {query.answer(Shape{height, width}), query.answer(list_of(input.axis[2].size))};
}

ScratchSize segment_resized_scratch(const TensorView& scores, std::ptrdiff_t height,
                                    std::ptrdiff_t width,
                                    const SegmentResizedOptions& /*options*/) {
  Query query;
  Scores input;
  plan(query.call(), scores, height, width, input);
  return query.answer(fixed_size(resized_labels_layout(input, width)));
}

}  // namespace pluck
