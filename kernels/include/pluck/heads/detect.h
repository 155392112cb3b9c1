// Objects from a detector's raw output. <pluck/heads.h> has the rules that all heads share.
//
// Both heads keep the best candidates above the threshold, decode their boxes, suppress overlaps as
// `nms_out` does, and map what is left to the image. They give f32 `boxes` [n, 4] as (x1, y1, x2,
// y2), `scores` [n] and `classes` [n]. The 0-d `dropped` counts the candidates beyond
// `max_candidates` and the detections beyond `max_detections`. To count those, suppression must go
// through every candidate; without `dropped` it stops at `max_detections`. Scratch is under 4 KB
// for 100 candidates, whatever the size of the model.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/geometry.h>
#include <pluck/quantize.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace pluck {

struct DetectOptions {
  /// What a candidate's score must exceed. It is not NaN.
  float score_threshold = 0.25F;
  /// A better box of its class suppresses a box when their IoU exceeds this. It is not NaN.
  float iou_threshold = 0.45F;
  /// The most candidates that go on to suppression: the best. It is at least 1.
  std::ptrdiff_t max_candidates = 100;
  /// The most results. Set it to the room of the outputs, and no scene can overfill them.
  std::optional<std::ptrdiff_t> max_detections;
  /// Whether class scores and objectness are logits, to which the sigmoid is yet to be applied.
  bool logits = false;
  /// Whether each class of a box is a candidate, rather than only its best.
  bool multi_label = false;
  /// Whether boxes of different classes suppress each other too.
  bool class_agnostic = false;
  /// Whether the model's boxes are fractions of its input, rather than pixels.
  bool normalized = false;
  ImageFit fit = ImageFit::letterbox;
  /// With these four, each in [1, 65535], boxes are mapped to the image's pixels and clipped to it.
  /// If all are 0, boxes stay as the model gives them.
  int model_width = 0;
  int model_height = 0;
  int image_width = 0;
  int image_height = 0;
  /// The number of classes that the model has, or 0 to leave it unstated. An input with another
  /// number gives `shape_mismatch`, which catches a wrong format, and keypoints among the scores.
  std::ptrdiff_t num_classes = 0;

  constexpr DetectOptions& set_score_threshold(float value) {
    score_threshold = value;
    return *this;
  }
  constexpr DetectOptions& set_iou_threshold(float value) {
    iou_threshold = value;
    return *this;
  }
  constexpr DetectOptions& set_max_candidates(std::ptrdiff_t value) {
    max_candidates = value;
    return *this;
  }
  constexpr DetectOptions& set_max_detections(std::optional<std::ptrdiff_t> value) {
    max_detections = value;
    return *this;
  }
  constexpr DetectOptions& set_logits(bool value) {
    logits = value;
    return *this;
  }
  constexpr DetectOptions& set_multi_label(bool value) {
    multi_label = value;
    return *this;
  }
  constexpr DetectOptions& set_class_agnostic(bool value) {
    class_agnostic = value;
    return *this;
  }
  constexpr DetectOptions& set_normalized(bool value) {
    normalized = value;
    return *this;
  }
  constexpr DetectOptions& set_fit(ImageFit value) {
    fit = value;
    return *this;
  }
  constexpr DetectOptions& set_model_size(int width, int height) {
    model_width = width;
    model_height = height;
    return *this;
  }
  constexpr DetectOptions& set_image_size(int width, int height) {
    image_width = width;
    image_height = height;
    return *this;
  }
  constexpr DetectOptions& set_num_classes(std::ptrdiff_t value) {
    num_classes = value;
    return *this;
  }
};

/// The layout of N predictions, each a box (centre x, centre y, width, height) and C >= 1 scores.
enum class YoloFormat : std::uint8_t {
  v8,             ///< [4 + C, N], as YOLOv8 and YOLO11 give.
  v8_transposed,  ///< [N, 4 + C].
  v5,             ///< [N, 5 + C]: an objectness follows the box. It must pass the threshold too,
                  ///< and multiplies the class scores.
};

/// Detections from the output of a YOLO model.
Error detect_out(KernelContext& ctx, const TensorView& predictions, Quantization quantization,
                 YoloFormat format, Output boxes, Output scores, Output classes,
                 OptionalOutput dropped = none, const DetectOptions& options = {});
std::array<Shape, 4> detect_shape(const TensorView& predictions, Quantization quantization,
                                  YoloFormat format, const DetectOptions& options = {});
ScratchSize detect_scratch(const TensorView& predictions, Quantization quantization,
                           YoloFormat format, const DetectOptions& options = {});

/// How an SSD model's three tensors are to be read.
struct SsdCoding {
  Quantization offsets;
  Quantization class_scores;
  Quantization anchors;
  /// What the offsets of a box's centre, and of its size, were multiplied by in training. Both are
  /// positive, finite and not subnormal.
  float center_scale = 10;
  float size_scale = 5;

  constexpr SsdCoding& set_offsets(Quantization value) {
    offsets = value;
    return *this;
  }
  constexpr SsdCoding& set_class_scores(Quantization value) {
    class_scores = value;
    return *this;
  }
  constexpr SsdCoding& set_anchors(Quantization value) {
    anchors = value;
    return *this;
  }
  constexpr SsdCoding& set_center_scale(float value) {
    center_scale = value;
    return *this;
  }
  constexpr SsdCoding& set_size_scale(float value) {
    size_scale = value;
    return *this;
  }
};

/// Detections from an SSD model, like TFLite's detection post-process. `offsets` [N, 4] are (y, x,
/// log height, log width), `anchors` [N, 4] are (centre y, centre x, height, width), and
/// `class_scores` is [N, C], with C >= 1. Slice off a background class first.
Error detect_ssd_out(KernelContext& ctx, const TensorView& offsets, const TensorView& class_scores,
                     const TensorView& anchors, const SsdCoding& coding, Output boxes,
                     Output scores, Output classes, OptionalOutput dropped = none,
                     const DetectOptions& options = {});
std::array<Shape, 4> detect_ssd_shape(const TensorView& offsets, const TensorView& class_scores,
                                      const TensorView& anchors, const SsdCoding& coding,
                                      const DetectOptions& options = {});
ScratchSize detect_ssd_scratch(const TensorView& offsets, const TensorView& class_scores,
                               const TensorView& anchors, const SsdCoding& coding,
                               const DetectOptions& options = {});

}  // namespace pluck
