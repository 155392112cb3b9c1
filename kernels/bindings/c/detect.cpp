#include <pluck/c/heads/detect.h>
#include <pluck/heads/detect.h>

#include "kernels/bindings/c/quantization.h"

using namespace pluck;
using namespace pluck::detail;

PLUCK_SAME_VALUE(PLUCK_FIT_LETTERBOX, ImageFit::letterbox);
PLUCK_SAME_VALUE(PLUCK_FIT_CORNER, ImageFit::corner);
PLUCK_SAME_VALUE(PLUCK_FIT_STRETCH, ImageFit::stretch);

PLUCK_SAME_VALUE(PLUCK_YOLO_V8, YoloFormat::v8);
PLUCK_SAME_VALUE(PLUCK_YOLO_V8_TRANSPOSED, YoloFormat::v8_transposed);
PLUCK_SAME_VALUE(PLUCK_YOLO_V5, YoloFormat::v5);

static DetectOptions to_options(const pluck_detect_options& given) {
  return DetectOptions()
      .set_score_threshold(given.score_threshold)
      .set_iou_threshold(given.iou_threshold)
      .set_max_candidates(given.max_candidates)
      .set_max_detections(if_given(given.has_max_detections, given.max_detections))
      .set_logits(given.logits)
      .set_multi_label(given.multi_label)
      .set_class_agnostic(given.class_agnostic)
      .set_normalized(given.normalized)
      .set_fit(static_cast<ImageFit>(given.fit))
      .set_model_size(given.model_width, given.model_height)
      .set_image_size(given.image_width, given.image_height);
}

static SsdCoding to_options(const pluck_ssd_coding& given) {
  return SsdCoding()
      .set_offsets(from_c(given.offsets))
      .set_class_scores(from_c(given.class_scores))
      .set_anchors(from_c(given.anchors))
      .set_center_scale(given.center_scale)
      .set_size_scale(given.size_scale);
}

pluck_error pluck_detect_out(pluck_context* ctx, const pluck_view* predictions,
                             pluck_quantization quantization, pluck_yolo_format format,
                             pluck_tensor* boxes, pluck_tensor* scores, pluck_tensor* classes,
                             pluck_tensor* dropped, const pluck_detect_options* options) {
  return run_kernel<detect_out>(ctx, predictions, quantization, format, boxes, scores, classes,
                                dropped, options);
}
pluck_detect_shapes pluck_detect_shape(const pluck_view* predictions,
                                       pluck_quantization quantization, pluck_yolo_format format,
                                       const pluck_detect_options* options) {
  return run_shapes_query<pluck_detect_shapes, detect_shape>(predictions, quantization, format,
                                                             options);
}
pluck_scratch_size pluck_detect_scratch(const pluck_view* predictions,
                                        pluck_quantization quantization, pluck_yolo_format format,
                                        const pluck_detect_options* options) {
  return run_query<detect_scratch>(predictions, quantization, format, options);
}

pluck_error pluck_detect_ssd_out(pluck_context* ctx, const pluck_view* offsets,
                                 const pluck_view* class_scores, const pluck_view* anchors,
                                 const pluck_ssd_coding* coding, pluck_tensor* boxes,
                                 pluck_tensor* scores, pluck_tensor* classes, pluck_tensor* dropped,
                                 const pluck_detect_options* options) {
  return run_kernel<detect_ssd_out>(ctx, offsets, class_scores, anchors, coding, boxes, scores,
                                    classes, dropped, options);
}
pluck_detect_shapes pluck_detect_ssd_shape(const pluck_view* offsets,
                                           const pluck_view* class_scores,
                                           const pluck_view* anchors,
                                           const pluck_ssd_coding* coding,
                                           const pluck_detect_options* options) {
  return run_shapes_query<pluck_detect_shapes, detect_ssd_shape>(offsets, class_scores, anchors,
                                                                 coding, options);
}
pluck_scratch_size pluck_detect_ssd_scratch(const pluck_view* offsets,
                                            const pluck_view* class_scores,
                                            const pluck_view* anchors,
                                            const pluck_ssd_coding* coding,
                                            const pluck_detect_options* options) {
  return run_query<detect_ssd_scratch>(offsets, class_scores, anchors, coding, options);
}
