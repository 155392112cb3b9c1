// SPDX-License-Identifier: Apache-2.0
/// @file
/// Decodes the output of a YOLO or SSD object detector.
///
/// `<pluck/heads.h>` has the rules that all decoders share. For other models, and for keypoints,
/// masks or several output tensors, see `<pluck/heads/detect_objects.h>`.
///
/// Both kernels keep the best candidates whose score passes the threshold, decode their boxes,
/// suppress overlapping boxes as `nms_out` does, and map the rest to the image. For n detections,
/// the outputs are:
///
/// - `boxes`: f32 with shape [n, 4], holding (x1, y1, x2, y2).
/// - `scores` and `classes`: shape [n].
/// - `dropped`: an optional scalar that counts the candidates beyond `max_candidates` and the
///   detections beyond `max_detections`. Counting these makes suppression process every candidate.
///   Without `dropped`, it stops at `max_detections`.
///
/// For 100 candidates, the kernels need less than 4 KB of scratch memory, whatever the model's
/// size.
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

/// Options for `detect_out` and `detect_ssd_out`.
///
/// If the model's and the image's sizes are set, each in [1, 65535], boxes are mapped to the
/// image's pixels and clipped to the image. If all four are 0, boxes stay in the model's
/// coordinates.
struct DetectOptions {
  /// A candidate's score must be greater than this. It must not be NaN.
  float score_threshold = 0.25F;
  /// A box is suppressed if its intersection over union (IoU) with a better box of its class
  /// exceeds this. It must not be NaN.
  float iou_threshold = 0.45F;
  /// The maximum number of candidates that go on to suppression. The best are chosen. It must be at
  /// least 1.
  std::ptrdiff_t max_candidates = 100;
  /// If set, the maximum number of results. Set it to the number that the outputs can hold, and no
  /// scene can cause `output_too_small`.
  std::optional<std::ptrdiff_t> max_detections;
  /// If true, the class scores and objectness are logits, and the kernel applies the sigmoid.
  bool logits = false;
  /// If true, every class of a box is a candidate. Otherwise only its best class is.
  bool multi_label = false;
  /// If true, boxes of different classes also suppress each other.
  bool class_agnostic = false;
  /// If true, the model's box coordinates are fractions of its input size instead of pixels.
  bool normalized = false;
  /// How the image was resized to the model's input.
  ImageFit fit = ImageFit::letterbox;
  /// The width of the model's input, in pixels.
  int model_width = 0;
  /// The height of the model's input, in pixels.
  int model_height = 0;
  /// The width of the original image, in pixels.
  int image_width = 0;
  /// The height of the original image, in pixels.
  int image_height = 0;
  /// The model's number of classes, or 0 to accept any number. An input with a different number
  /// gives `shape_mismatch`. This catches a wrong format, or keypoints that would be read as
  /// scores.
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
  /// Sets `model_width` and `model_height`.
  constexpr DetectOptions& set_model_size(int width, int height) {
    model_width = width;
    model_height = height;
    return *this;
  }
  /// Sets `image_width` and `image_height`.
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

/// The layout of a YOLO output with N predictions. Each prediction is a box (center x, center y,
/// width, height) and C class scores, where C is at least 1.
enum class YoloFormat : std::uint8_t {
  v8,             ///< Shape [4 + C, N], as in YOLOv8 and YOLO11.
  v8_transposed,  ///< Shape [N, 4 + C].
  v5,  ///< Shape [N, 5 + C], with an objectness score after the box. That score must also pass the
       ///< threshold, and it multiplies the class scores.
};

/// Decodes the output of a YOLO model into detections. `format` gives the shape of `predictions`.
Error detect_out(KernelContext& ctx, const TensorView& predictions, Quantization quantization,
                 YoloFormat format, Output boxes, Output scores, Output classes,
                 OptionalOutput dropped = none, const DetectOptions& options = {});
std::array<Shape, 4> detect_shape(const TensorView& predictions, Quantization quantization,
                                  YoloFormat format, const DetectOptions& options = {});
ScratchSize detect_scratch(const TensorView& predictions, Quantization quantization,
                           YoloFormat format, const DetectOptions& options = {});

/// Describes how the three tensors of an SSD model are encoded.
struct SsdCoding {
  /// The quantization of the box offsets.
  Quantization offsets;
  /// The quantization of the class scores.
  Quantization class_scores;
  /// The quantization of the anchors.
  Quantization anchors;
  /// The factor by which the offsets of a box's center were multiplied in training. It must be
  /// positive, finite and not subnormal.
  float center_scale = 10;
  /// The same factor for the offsets of a box's size, with the same limits.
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

/// Decodes the output of an SSD model into detections, like TFLite's detection post-process.
///
/// - `offsets` has shape [N, 4], and holds (y, x, log height, log width).
/// - `class_scores` has shape [N, C], where C is at least 1. If the model has a background class,
///   slice it off first.
/// - `anchors` has shape [N, 4], and holds (center y, center x, height, width).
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
