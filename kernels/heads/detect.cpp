// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/detect.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/heads/detection/box_formulas.h"
#include "kernels/heads/detection/table_head.h"

namespace pluck {
namespace detail {
namespace {

struct Yolo : TableHead {
  using TableHead::TableHead;

  // The fields before the first class: the box, and the objectness if there is one.
  std::ptrdiff_t leading_fields() const { return scores.has_objectness ? 5 : 4; }

  bool plan(Call& call, const TensorView& predictions, Quantization quantization,
            YoloFormat format) {
    if (!scores.read(call, predictions, 2, "predictions", quantization) ||
        !check_enum(call, format, YoloFormat::v5, "format")) {
      return false;
    }
    if (format == YoloFormat::v8) std::swap(scores.axis[0], scores.axis[1]);
    scores.has_objectness = format == YoloFormat::v5;
    scores.axis[1].size -= leading_fields();
    const int axis = predictions.rank() - (format == YoloFormat::v8 ? 2 : 1);
    return plan_table(call, "predictions", axis, leading_fields());
  }

  PLUCK_FAST_INLINE Box decode(std::ptrdiff_t anchor) const {
    auto [x, y, width, height] = scores.values(scores.at(anchor, -leading_fields()));
    return box_around(x, y, width, height);
  }
};

}  // namespace
}  // namespace detail

using namespace detail;

Error detect_out(KernelContext& ctx, const TensorView& predictions, Quantization quantization,
                 YoloFormat format, Output boxes, Output scores, Output classes,
                 OptionalOutput dropped, const DetectOptions& options) {
  Call call(ctx, "detect");
  Yolo yolo(options);
  if (yolo.plan(call, predictions, quantization, format)) {
    ClassScores& table = yolo.scores;
    // Not in the plan, since a query has no data.
    if (table.boxes() != 0) table.first = table.at(0, yolo.leading_fields());
    run_detector(call, yolo, Detections{"boxes", *boxes, *scores, *classes, dropped.get()});
  }
  return call.finish();
}

std::array<Shape, 4> detect_shape(const TensorView& predictions, Quantization quantization,
                                  YoloFormat format, const DetectOptions& options) {
  Query query;
  Yolo yolo(options);
  yolo.plan(query.call(), predictions, quantization, format);
  return yolo.limits.shapes(query);
}

ScratchSize detect_scratch(const TensorView& predictions, Quantization quantization,
                           YoloFormat format, const DetectOptions& options) {
  Query query;
  Yolo yolo(options);
  yolo.plan(query.call(), predictions, quantization, format);
  return query.answer(fixed_size(yolo.limits.scratch));
}

}  // namespace pluck
