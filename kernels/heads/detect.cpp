#include <pluck/heads/detect.h>

#include "kernels/heads/attributes.h"
#include "kernels/heads/detection/detector.h"

namespace pluck {
namespace detail {
namespace {

// The fields before the first class: the box, and the objectness if there is one.
std::ptrdiff_t leading_fields(const ClassScores& scores) { return scores.has_objectness ? 5 : 4; }

bool plan(Call& call, const TensorView& predictions, Quantization quantization, YoloFormat format,
          Detector& detector) {
  ClassScores& scores = detector.scores;
  if (!scores.read(call, predictions, 2, "predictions", quantization) ||
      !check_enum(call, format, YoloFormat::v5, "format")) {
    return false;
  }
  if (format == YoloFormat::v8) std::swap(scores.axis[0], scores.axis[1]);
  scores.has_objectness = format == YoloFormat::v5;
  const std::ptrdiff_t leading = leading_fields(scores);
  scores.axis[1].size -= leading;
  const int axis = predictions.rank() - (format == YoloFormat::v8 ? 2 : 1);
  return detector.plan(call, "predictions", axis, leading);
}

PLUCK_FAST_INLINE Box decode(const ClassScores& scores, std::ptrdiff_t box) {
  auto [x, y, width, height] = scores.values(scores.at(box, -leading_fields(scores)));
  return box_around(x, y, width, height);
}

}  // namespace
}  // namespace detail

using namespace detail;

Error detect_out(KernelContext& ctx, const TensorView& predictions, Quantization quantization,
                 YoloFormat format, Output boxes, Output scores, Output classes,
                 OptionalOutput dropped, const DetectOptions& options) {
  Call call(ctx, "detect");
  Detector detector(options);
  if (plan(call, predictions, quantization, format, detector)) {
    ClassScores& table = detector.scores;
    // Not in the plan, since a query has no data.
    if (table.boxes() != 0) table.first = table.at(0, leading_fields(table));
    detector.run(call, [&](std::ptrdiff_t box) PLUCK_INLINE_LAMBDA { return decode(table, box); },
                 {"boxes", *boxes, *scores, *classes, dropped.get()});
  }
  return call.finish();
}

std::array<Shape, 4> detect_shape(const TensorView& predictions, Quantization quantization,
                                  YoloFormat format, const DetectOptions& options) {
  Query query;
  Detector detector(options);
  plan(query.call(), predictions, quantization, format, detector);
  return detector.limits.shapes(query);
}

ScratchSize detect_scratch(const TensorView& predictions, Quantization quantization,
                           YoloFormat format, const DetectOptions& options) {
  Query query;
  Detector detector(options);
  plan(query.call(), predictions, quantization, format, detector);
  return query.answer(fixed_size(detector.limits.scratch));
}

}  // namespace pluck
