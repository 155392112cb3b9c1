// C: objects from a detector's raw output. The full contracts are in <pluck/heads/detect.h>.
#pragma once

#include <pluck/c/quantize.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t pluck_image_fit;
enum {
  PLUCK_FIT_LETTERBOX,  ///< The image was resized in proportion, and centred.
  PLUCK_FIT_CORNER,     ///< In proportion, and padded on the right or below.
  PLUCK_FIT_STRETCH     ///< Each axis to its full length.
};

typedef uint8_t pluck_yolo_format;
enum {
  PLUCK_YOLO_V8,             ///< [4 + C, N]
  PLUCK_YOLO_V8_TRANSPOSED,  ///< [N, 4 + C]
  PLUCK_YOLO_V5              ///< [N, 5 + C], with objectness
};

typedef struct pluck_detect_options {
  float score_threshold;
  float iou_threshold;
  /// The most candidates that go on to suppression: the best.
  ptrdiff_t max_candidates;
  /// Whether to give at most `max_detections` results.
  bool has_max_detections;
  ptrdiff_t max_detections;
  /// Whether the sigmoid is yet to be applied to the scores.
  bool logits;
  /// Whether each class of a box is a candidate, rather than only its best.
  bool multi_label;
  /// Whether boxes of different classes suppress each other too.
  bool class_agnostic;
  /// Whether the model's boxes are fractions of its input, rather than pixels.
  bool normalized;
  pluck_image_fit fit;
  /// Unless all four are 0, boxes are mapped to the image's pixels and clipped to it.
  int model_width;
  int model_height;
  int image_width;
  int image_height;
} pluck_detect_options;
#define PLUCK_DETECT_OPTIONS_INIT \
  { 0.25F, 0.45F, 100, false, 0, false, false, false, false, PLUCK_FIT_LETTERBOX, 0, 0, 0, 0 }

typedef struct pluck_ssd_coding {
  pluck_quantization offsets;
  pluck_quantization class_scores;
  pluck_quantization anchors;
  /// What the offsets of a box's centre, and of its size, were multiplied by in training.
  float center_scale;
  float size_scale;
} pluck_ssd_coding;
#define PLUCK_SSD_CODING_INIT \
  { PLUCK_QUANTIZATION_INIT, PLUCK_QUANTIZATION_INIT, PLUCK_QUANTIZATION_INIT, 10, 5 }

/// The shapes of the outputs, at their largest.
typedef struct pluck_detect_shapes {
  pluck_shape boxes;
  pluck_shape scores;
  pluck_shape classes;
  pluck_shape dropped;
} pluck_detect_shapes;

/// Boxes (x1, y1, x2, y2), scores and classes from a YOLO model, best first. `dropped` may be null.
/// Needs scratch.
pluck_error pluck_detect_out(pluck_context* ctx, const pluck_view* predictions,
                             pluck_quantization quantization, pluck_yolo_format format,
                             pluck_tensor* boxes, pluck_tensor* scores, pluck_tensor* classes,
                             pluck_tensor* dropped, const pluck_detect_options* options);
pluck_detect_shapes pluck_detect_shape(const pluck_view* predictions,
                                       pluck_quantization quantization, pluck_yolo_format format,
                                       const pluck_detect_options* options);
pluck_scratch_size pluck_detect_scratch(const pluck_view* predictions,
                                        pluck_quantization quantization, pluck_yolo_format format,
                                        const pluck_detect_options* options);

/// Likewise from an SSD model. A null `coding` is the default.
pluck_error pluck_detect_ssd_out(pluck_context* ctx, const pluck_view* offsets,
                                 const pluck_view* class_scores, const pluck_view* anchors,
                                 const pluck_ssd_coding* coding, pluck_tensor* boxes,
                                 pluck_tensor* scores, pluck_tensor* classes, pluck_tensor* dropped,
                                 const pluck_detect_options* options);
pluck_detect_shapes pluck_detect_ssd_shape(const pluck_view* offsets,
                                           const pluck_view* class_scores,
                                           const pluck_view* anchors,
                                           const pluck_ssd_coding* coding,
                                           const pluck_detect_options* options);
pluck_scratch_size pluck_detect_ssd_scratch(const pluck_view* offsets,
                                            const pluck_view* class_scores,
                                            const pluck_view* anchors,
                                            const pluck_ssd_coding* coding,
                                            const pluck_detect_options* options);

#ifdef __cplusplus
}
#endif
