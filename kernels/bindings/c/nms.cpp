#include <pluck/c/nms.h>
#include <pluck/nms.h>

#include "kernels/bindings/c/bridge.h"

using namespace pluck;
using namespace pluck::detail;

static NmsOptions to_options(const pluck_nms_options& given) {
  return NmsOptions()
      .set_score_threshold(if_given(given.has_score_threshold, given.score_threshold))
      .set_max_output(if_given(given.has_max_output, given.max_output));
}

pluck_error pluck_nms_out(pluck_context* ctx, const pluck_view* boxes, const pluck_view* scores,
                          const pluck_view* classes, double iou_threshold, pluck_tensor* indices,
                          const pluck_nms_options* options) {
  return run_kernel<nms_out>(ctx, boxes, scores, classes, iou_threshold, indices, options);
}
pluck_shape pluck_nms_shape(const pluck_view* boxes, const pluck_view* scores,
                            const pluck_view* classes, double iou_threshold,
                            const pluck_nms_options* options) {
  return run_query<nms_shape>(boxes, scores, classes, iou_threshold, options);
}
pluck_scratch_size pluck_nms_scratch(const pluck_view* boxes, const pluck_view* scores,
                                     const pluck_view* classes, double iou_threshold,
                                     const pluck_nms_options* options) {
  return run_query<nms_scratch>(boxes, scores, classes, iou_threshold, options);
}
