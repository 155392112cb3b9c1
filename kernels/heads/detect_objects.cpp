// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/detect_objects.h>

#include "kernels/heads/detection/levels_head.h"

namespace pluck {

using namespace detail;

Error detect_objects_out(KernelContext& ctx, ModelOutputs tensors, const DetectorModel& model,
                         const ImageGeometry& geometry, Output detections, OptionalOutput sources,
                         OptionalOutput keypoints, OptionalOutput dropped,
                         const DetectObjectsOptions& options) {
  Call call(ctx, "detect_objects");
  LevelsHead head(tensors, model, geometry, options);
  if (head.plan(call, false)) {
    run_detector(call, head,
                 ObjectOutputs{*detections, sources.get(), keypoints.get(), dropped.get()});
  }
  return call.finish();
}

std::array<Shape, 4> detect_objects_shape(ModelOutputs tensors, const DetectorModel& model,
                                          const ImageGeometry& geometry,
                                          const DetectObjectsOptions& options) {
  Query query;
  LevelsHead head(tensors, model, geometry, options);
  const bool is_planned = head.plan(query.call(), true);
  const auto shape = [&](int number) {
    return query.answer(is_planned ? head.shape_of(number, head.limits.results) : Shape());
  };
  return {shape(0), shape(1), shape(2), shape(3)};
}

ScratchSize detect_objects_scratch(ModelOutputs tensors, const DetectorModel& model,
                                   const ImageGeometry& geometry,
                                   const DetectObjectsOptions& options) {
  Query query;
  LevelsHead head(tensors, model, geometry, options);
  head.plan(query.call(), true);
  return query.answer(fixed_size(head.limits.scratch));
}

}  // namespace pluck
