// C: non-maximum suppression of boxes. The full contracts are in <pluck/nms.h>.
#pragma once

#include <pluck/c/arguments.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pluck_nms_options {
  /// Whether to drop the boxes whose score is not above `score_threshold`.
  bool has_score_threshold;
  double score_threshold;
  /// Whether to keep at most `max_output` boxes, over all classes.
  bool has_max_output;
  ptrdiff_t max_output;
} pluck_nms_options;
#define PLUCK_NMS_OPTIONS_INIT \
  { false, 0, false, 0 }

/// The boxes, best score first, that no kept box of their class overlaps by more than
/// `iou_threshold`. `boxes` is f32 [n, 4]; `classes` is null for one class. Needs scratch.
pluck_error pluck_nms_out(pluck_context* ctx, const pluck_view* boxes, const pluck_view* scores,
                          const pluck_view* classes, double iou_threshold, pluck_tensor* indices,
                          const pluck_nms_options* options);
pluck_shape pluck_nms_shape(const pluck_view* boxes, const pluck_view* scores,
                            const pluck_view* classes, double iou_threshold,
                            const pluck_nms_options* options);
pluck_scratch_size pluck_nms_scratch(const pluck_view* boxes, const pluck_view* scores,
                                     const pluck_view* classes, double iou_threshold,
                                     const pluck_nms_options* options);

#ifdef __cplusplus
}
#endif
