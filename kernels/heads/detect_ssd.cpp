// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/detect.h>

#include "kernels/common/checks/quantization_checks.h"
#include "kernels/heads/detection/box_formulas.h"
#include "kernels/heads/detection/table_head.h"

namespace pluck {
namespace detail {
namespace {

struct Ssd : TableHead {
  Ssd(const SsdCoding& given, const DetectOptions& options) : TableHead(options), coding(given) {}

  bool plan(Call& call, const TensorView& offsets_view, const TensorView& class_scores,
            const TensorView& anchors_view) {
    return offsets.read(call, offsets_view, 2, "offsets", coding.offsets, "offsets_scale",
                        "offsets_zero_point") &&
           call.same_size(offsets.axis[1].size, 4, "offsets", offsets_view.rank() - 1) &&
           scores.read(call, class_scores, 2, "class_scores", coding.class_scores,
                       "class_scores_scale", "class_scores_zero_point") &&
           call.same_size(scores.boxes(), offsets.axis[0].size, "class_scores",
                          class_scores.rank() - 2) &&
           anchors.read(call, anchors_view, 2, "anchors", coding.anchors, "anchors_scale",
                        "anchors_zero_point") &&
           call.same_size(anchors.axis[0].size, offsets.axis[0].size, "anchors",
                          anchors_view.rank() - 2) &&
           call.same_size(anchors.axis[1].size, 4, "anchors", anchors_view.rank() - 1) &&
           check_scale(call, coding.center_scale, "center_scale") &&
           check_scale(call, coding.size_scale, "size_scale") &&
           plan_table(call, "class_scores", class_scores.rank() - 1, 0);
  }

  PLUCK_FAST_INLINE Box decode(std::ptrdiff_t anchor) const {
    return ssd_box(offsets.values(offsets.at(anchor, 0)), anchors.values(anchors.at(anchor, 0)),
                   coding.center_scale, coding.size_scale);
  }

  const SsdCoding& coding;
  Scores offsets;
  Scores anchors;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error detect_ssd_out(KernelContext& ctx, const TensorView& offsets, const TensorView& class_scores,
                     const TensorView& anchors, const SsdCoding& coding, Output boxes,
                     Output scores, Output classes, OptionalOutput dropped,
                     const DetectOptions& options) {
  Call call(ctx, "detect_ssd");
  Ssd ssd(coding, options);
  if (ssd.plan(call, offsets, class_scores, anchors)) {
    run_detector(call, ssd, Detections{"boxes", *boxes, *scores, *classes, dropped.get()});
  }
  return call.finish();
}

std::array<Shape, 4> detect_ssd_shape(const TensorView& offsets, const TensorView& class_scores,
                                      const TensorView& anchors, const SsdCoding& coding,
                                      const DetectOptions& options) {
  Query query;
  Ssd ssd(coding, options);
  ssd.plan(query.call(), offsets, class_scores, anchors);
  return ssd.limits.shapes(query);
}

ScratchSize detect_ssd_scratch(const TensorView& offsets, const TensorView& class_scores,
                               const TensorView& anchors, const SsdCoding& coding,
                               const DetectOptions& options) {
  Query query;
  Ssd ssd(coding, options);
  ssd.plan(query.call(), offsets, class_scores, anchors);
  return query.answer(fixed_size(ssd.limits.scratch));
}

}  // namespace pluck
