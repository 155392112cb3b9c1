#include <pluck/heads/detect.h>

#include "kernels/elementwise/quantization_check.h"
#include "kernels/heads/detection/detector.h"
#include "kernels/reduction/sigmoid.h"

namespace pluck {
namespace detail {
namespace {

struct Ssd {
  Ssd(const SsdCoding& given, const DetectOptions& options) : coding(given), detector(options) {}

  bool plan(Call& call, const TensorView& offsets_view, const TensorView& class_scores,
            const TensorView& anchors_view) {
    return offsets.read(call, offsets_view, 2, "offsets", coding.offsets, "offsets_scale",
                        "offsets_zero_point") &&
           call.same_size(offsets.axis[1].size, 4, "offsets", offsets_view.rank() - 1) &&
           detector.scores.read(call, class_scores, 2, "class_scores", coding.class_scores,
                                "class_scores_scale", "class_scores_zero_point") &&
           call.same_size(detector.scores.boxes(), offsets.axis[0].size, "class_scores",
                          class_scores.rank() - 2) &&
           anchors.read(call, anchors_view, 2, "anchors", coding.anchors, "anchors_scale",
                        "anchors_zero_point") &&
           call.same_size(anchors.axis[0].size, offsets.axis[0].size, "anchors",
                          anchors_view.rank() - 2) &&
           call.same_size(anchors.axis[1].size, 4, "anchors", anchors_view.rank() - 1) &&
           check_scale(call, coding.center_scale, "center_scale") &&
           check_scale(call, coding.size_scale, "size_scale") &&
           detector.plan(call, "class_scores", class_scores.rank() - 1, 0);
  }

  // Offsets and anchors both have y first: two fields for the centre, then two for the size.
  PLUCK_FAST_INLINE Box decode(std::ptrdiff_t box) const {
    const std::array<float, 4> offset = offsets.values(offsets.at(box, 0));
    const std::array<float, 4> anchor = anchors.values(anchors.at(box, 0));
    const auto center = [&](std::size_t i) {
      return rounded(offset[i] / coding.center_scale * anchor[i + 2]) + rounded(anchor[i]);
    };
    const auto size = [&](std::size_t i) {
      return exponential(offset[i] / coding.size_scale) * anchor[i];
    };
    return box_around(center(1), center(0), size(3), size(2));
  }

  const SsdCoding& coding;
  Scores offsets;
  Scores anchors;
  Detector detector;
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
    ssd.detector.run(call, [&](std::ptrdiff_t box) PLUCK_INLINE_LAMBDA { return ssd.decode(box); },
                     {"boxes", *boxes, *scores, *classes, dropped.get()});
  }
  return call.finish();
}

std::array<Shape, 4> detect_ssd_shape(const TensorView& offsets, const TensorView& class_scores,
                                      const TensorView& anchors, const SsdCoding& coding,
                                      const DetectOptions& options) {
  Query query;
  Ssd ssd(coding, options);
  ssd.plan(query.call(), offsets, class_scores, anchors);
  return ssd.detector.limits.shapes(query);
}

ScratchSize detect_ssd_scratch(const TensorView& offsets, const TensorView& class_scores,
                               const TensorView& anchors, const SsdCoding& coding,
                               const DetectOptions& options) {
  Query query;
  Ssd ssd(coding, options);
  ssd.plan(query.call(), offsets, class_scores, anchors);
  return query.answer(fixed_size(ssd.detector.limits.scratch));
}

}  // namespace pluck
