// SPDX-License-Identifier: Apache-2.0
/// @file
/// Decodes the outputs of any common object detector.
///
/// It accepts outputs in the forms that NPUs produce: one tensor or many, with boxes decoded or
/// raw. A `DetectorModel` describes them, and `<pluck/heads/detector_models.h>` has presets for
/// common models. `<pluck/heads.h>` has the rules that all decoders share.
///
/// A model makes one prediction at each of N anchors. The anchors belong to one or more levels,
/// which are the model's feature maps at different strides. They are numbered level by level, and
/// row by row within a level, with the anchors of one cell next to each other.
///
/// The channels of a prediction form these parts, in this order: box, objectness, class scores,
/// keypoints, mask coefficients and stored anchor. A part may have tensors of its own. They then
/// follow the tensors of the previous part in the list, and there is either one for all levels or
/// one per level. Otherwise its channels follow those of the previous part in the same tensors. The
/// tensors of the boxes come first in the list, and are all those that the other parts leave over.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/geometry.h>
#include <pluck/heads/box_coding.h>
#include <pluck/heads/model_outputs.h>
#include <pluck/quantize.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace pluck {

/// Describes how a prediction encodes its box.
struct BoxFormat {
  /// The meaning of the box's channels. See `<pluck/heads/box_coding.h>`.
  BoxCoding coding = {};
  /// For the DFL coding, the number of bins per distance, in [1, 32].
  int bins = 16;
  /// For codings with stored anchors, the factor by which the offsets of a box's center were
  /// multiplied in training. It must be positive, finite and not subnormal.
  float center_scale = 1;
  /// The same factor for the offsets of a box's size, with the same limits.
  float size_scale = 1;
  /// If true, decoded boxes and keypoints are fractions of the model's input size instead of
  /// pixels.
  bool normalized = false;

  constexpr BoxFormat& set_coding(BoxCoding value) {
    coding = value;
    return *this;
  }
  constexpr BoxFormat& set_bins(int value) {
    bins = value;
    return *this;
  }
  constexpr BoxFormat& set_center_scale(float value) {
    center_scale = value;
    return *this;
  }
  constexpr BoxFormat& set_size_scale(float value) {
    size_scale = value;
    return *this;
  }
  constexpr BoxFormat& set_normalized(bool value) {
    normalized = value;
    return *this;
  }
};

/// Describes where the anchors are, for box codings that use a grid. Along each side of the model's
/// input, a level has `ceil(size / stride)` cells. The geometry must therefore give the model's
/// input size.
struct AnchorGrid {
  /// The number of levels, in [1, 8].
  int levels = 3;
  /// The stride of level 0 in pixels, in [1, 65535]. Each further level doubles it.
  int first_stride = 8;
  /// The number of anchors in each cell, in [1, 64].
  int anchors_per_cell = 1;
  /// The number of anchors in each cell of the last level, up to 64. 0 means `anchors_per_cell`.
  int last_anchors_per_cell = 0;
  /// The position of an anchor within its cell, in [0, 1], for codings that measure from the
  /// anchor.
  float cell_center = 0.5F;

  constexpr AnchorGrid& set_levels(int value) {
    levels = value;
    return *this;
  }
  constexpr AnchorGrid& set_first_stride(int value) {
    first_stride = value;
    return *this;
  }
  constexpr AnchorGrid& set_anchors_per_cell(int value) {
    anchors_per_cell = value;
    return *this;
  }
  constexpr AnchorGrid& set_last_anchors_per_cell(int value) {
    last_anchors_per_cell = value;
    return *this;
  }
  constexpr AnchorGrid& set_cell_center(float value) {
    cell_center = value;
    return *this;
  }
};

/// Describes the keypoints of a prediction.
struct KeypointFormat {
  /// The number of keypoints, in [0, 65535].
  int count = 0;
  /// If true, each keypoint has a score after its two coordinates.
  bool scored = false;
  /// If true, the keypoints come directly after the box, before the objectness and the class
  /// scores.
  bool follow_box = false;

  constexpr KeypointFormat& set_count(int value) {
    count = value;
    return *this;
  }
  constexpr KeypointFormat& set_scored(bool value) {
    scored = value;
    return *this;
  }
  constexpr KeypointFormat& set_follow_box(bool value) {
    follow_box = value;
    return *this;
  }
};

/// How a box's objectness score is combined with its class score.
enum class Objectness : std::uint8_t {
  absent,          ///< The model has no objectness score.
  product,         ///< The score is their product. The objectness must also pass the threshold.
  geometric_mean,  ///< The score is the square root of their product. The square root of the
                   ///< objectness must also pass the threshold.
};

/// What happens to a candidate whose intersection over union (IoU) with a better detection exceeds
/// the threshold.
enum class Suppression : std::uint8_t {
  hard,      ///< It is dropped.
  weighted,  ///< It is merged into that detection, whose box and keypoints become a score-weighted
             ///< mean.
  off,       ///< It is kept.
};

/// Describes how to read a detector's outputs. Start from a preset in
/// `<pluck/heads/detector_models.h>`.
struct DetectorModel {
  /// How boxes are encoded.
  BoxFormat box = {};
  /// Where the anchors are, if the box coding uses a grid.
  AnchorGrid grid = {};
  /// The number of classes, in [1, 2^24].
  int num_classes = 1;
  /// If true, a prediction has one score followed by a class number, instead of one score per
  /// class. The class number is rounded to the nearest integer, and `num_classes` is ignored.
  bool class_column = false;
  /// Whether the model has an objectness score, and how it is used.
  Objectness objectness = Objectness::absent;
  /// If true, the class scores, objectness and keypoint scores are logits, and the kernel applies
  /// the sigmoid.
  bool logits = false;
  /// The keypoints of each prediction.
  KeypointFormat keypoints = {};
  /// The number of mask coefficients per anchor, in [0, 4096].
  int num_coefficients = 0;
  /// If true, tensors are [channels, N] or [channels, H, W] instead of [N, channels] or
  /// [H, W, channels]. For a box coding without a grid, a tensor that fits only the other order is
  /// read in that order.
  bool channels_first = false;
  /// The number of separate tensors for the objectness: 1 for all levels, or one per level. 0 means
  /// that its channels follow those of the previous part in the same tensors.
  int objectness_tensors = 0;
  /// The number of separate tensors for the class scores, as for `objectness_tensors`.
  int score_tensors = 0;
  /// The number of separate tensors for the keypoints, as for `objectness_tensors`.
  int keypoint_tensors = 0;
  /// The number of separate tensors for the mask coefficients, as for `objectness_tensors`.
  int coefficient_tensors = 0;
  /// The number of separate tensors for the stored anchors, as for `objectness_tensors`.
  int anchor_tensors = 0;
  /// A candidate's score must be greater than this. It must not be NaN.
  float score_threshold = 0.25F;
  /// A box is suppressed if its IoU with a better box of its class exceeds this. It must not be
  /// NaN.
  float iou_threshold = 0.45F;
  /// What happens to a suppressed box.
  Suppression suppression = Suppression::hard;
  /// If true, every class of a box is a candidate. Otherwise only its best class is.
  bool multi_label = false;
  /// If true, boxes and keypoints are clipped to the frame.
  bool clip = false;

  constexpr DetectorModel& set_box(BoxFormat value) {
    box = value;
    return *this;
  }
  constexpr DetectorModel& set_grid(AnchorGrid value) {
    grid = value;
    return *this;
  }
  constexpr DetectorModel& set_num_classes(int value) {
    num_classes = value;
    return *this;
  }
  constexpr DetectorModel& set_class_column(bool value) {
    class_column = value;
    return *this;
  }
  constexpr DetectorModel& set_objectness(Objectness value) {
    objectness = value;
    return *this;
  }
  constexpr DetectorModel& set_logits(bool value) {
    logits = value;
    return *this;
  }
  constexpr DetectorModel& set_keypoints(KeypointFormat value) {
    keypoints = value;
    return *this;
  }
  constexpr DetectorModel& set_num_coefficients(int value) {
    num_coefficients = value;
    return *this;
  }
  constexpr DetectorModel& set_channels_first(bool value) {
    channels_first = value;
    return *this;
  }
  constexpr DetectorModel& set_objectness_tensors(int value) {
    objectness_tensors = value;
    return *this;
  }
  constexpr DetectorModel& set_score_tensors(int value) {
    score_tensors = value;
    return *this;
  }
  constexpr DetectorModel& set_keypoint_tensors(int value) {
    keypoint_tensors = value;
    return *this;
  }
  constexpr DetectorModel& set_coefficient_tensors(int value) {
    coefficient_tensors = value;
    return *this;
  }
  constexpr DetectorModel& set_anchor_tensors(int value) {
    anchor_tensors = value;
    return *this;
  }
  constexpr DetectorModel& set_score_threshold(float value) {
    score_threshold = value;
    return *this;
  }
  constexpr DetectorModel& set_iou_threshold(float value) {
    iou_threshold = value;
    return *this;
  }
  constexpr DetectorModel& set_suppression(Suppression value) {
    suppression = value;
    return *this;
  }
  constexpr DetectorModel& set_multi_label(bool value) {
    multi_label = value;
    return *this;
  }
  constexpr DetectorModel& set_clip(bool value) {
    clip = value;
    return *this;
  }
  /// Sets `box.coding`.
  constexpr DetectorModel& set_box_coding(BoxCoding value) {
    box.coding = value;
    return *this;
  }
  /// Sets `box.normalized`.
  constexpr DetectorModel& set_normalized(bool value) {
    box.normalized = value;
    return *this;
  }
  /// Sets `keypoints.count`.
  constexpr DetectorModel& set_num_keypoints(int value) {
    keypoints.count = value;
    return *this;
  }
};

/// Options for `detect_objects_out`.
struct DetectObjectsOptions {
  /// The maximum number of candidates that go on to suppression. The best are chosen. It must be at
  /// least 1.
  std::ptrdiff_t max_candidates = 300;
  /// If set, the maximum number of results. Set it to the number that the outputs can hold, and no
  /// scene can cause `output_too_small`.
  std::optional<std::ptrdiff_t> max_detections;
  /// If true, boxes of different classes also suppress each other.
  bool class_agnostic = false;

  constexpr DetectObjectsOptions& set_max_candidates(std::ptrdiff_t value) {
    max_candidates = value;
    return *this;
  }
  constexpr DetectObjectsOptions& set_max_detections(std::optional<std::ptrdiff_t> value) {
    max_detections = value;
    return *this;
  }
  constexpr DetectObjectsOptions& set_class_agnostic(bool value) {
    class_agnostic = value;
    return *this;
  }
};

/// Decodes a detector's output tensors into detections, best first. It keeps the best candidates
/// whose score passes the threshold, decodes only their boxes, suppresses overlapping boxes across
/// all levels, and maps the rest to the frame. Candidates are ranked by their dequantized score
/// before any sigmoid or, if the model has an objectness score, by the product of the two.
///
/// A tensor for all levels has shape [N, channels]. A tensor for one level has one of these shapes:
///
/// - [anchors, channels].
/// - [H, W, channels], with the channels of a cell's anchors one after another.
/// - [H, W, anchors per cell, channels].
///
/// Any other size gives `shape_mismatch`, so slice off any padding first. For a box coding without
/// a grid, each tensor of boxes is one level. N times the number of classes must not exceed
/// INT32_MAX. For n detections, the outputs are:
///
/// - `detections`: f32 with shape [n, 6], holding (x1, y1, x2, y2, score, class).
/// - `sources`: shape [n], holding the number of each detection's anchor.
/// - `keypoints`: f32 with shape [n, K, 2], holding (x, y), or [n, K, 3] if they have scores.
/// - `dropped`: a scalar that counts the candidates beyond `max_candidates` and the detections
///   beyond `max_detections`.
///
/// The scratch memory is 28 bytes times `max_candidates`, plus 576 per level (1,600 for the DFL
/// coding), plus 423.
Error detect_objects_out(KernelContext& ctx, ModelOutputs tensors, const DetectorModel& model,
                         const ImageGeometry& geometry, Output detections,
                         OptionalOutput sources = none, OptionalOutput keypoints = none,
                         OptionalOutput dropped = none, const DetectObjectsOptions& options = {});
std::array<Shape, 4> detect_objects_shape(ModelOutputs tensors, const DetectorModel& model,
                                          const ImageGeometry& geometry,
                                          const DetectObjectsOptions& options = {});
ScratchSize detect_objects_scratch(ModelOutputs tensors, const DetectorModel& model,
                                   const ImageGeometry& geometry,
                                   const DetectObjectsOptions& options = {});

/// Computes the mask of each detection of an instance segmentation model. Pass the `sources` that
/// `detect_objects_out` returned for the same `tensors`, `model` and `geometry`. A source that is
/// not an anchor number gives `index_out_of_range`.
///
/// `prototypes` has shape [M, H, W] and is quantized by `quantization`. M is the model's number of
/// mask coefficients, which must be at least 1, and H and W must not exceed 65535. The prototypes
/// cover the model's whole input. The geometry must give the size of that input, unless boxes are
/// normalized.
///
/// `masks` is bool, u8 or i8, with shape [n, H, W] for n sources. A cell is 1 if its top left
/// corner is inside the anchor's unclipped box (`x1 <= x < x2`, and likewise for y), and the sum of
/// the prototypes times the coefficients is positive there. If the prototypes and the coefficients
/// are both 8-bit, that sum is exact.
Error instance_masks_out(KernelContext& ctx, const TensorView& sources,
                         const TensorView& prototypes, ModelOutputs tensors,
                         Quantization quantization, const DetectorModel& model,
                         const ImageGeometry& geometry, Output masks);
Shape instance_masks_shape(const TensorView& sources, const TensorView& prototypes,
                           ModelOutputs tensors, Quantization quantization,
                           const DetectorModel& model, const ImageGeometry& geometry);
ScratchSize instance_masks_scratch(const TensorView& sources, const TensorView& prototypes,
                                   ModelOutputs tensors, Quantization quantization,
                                   const DetectorModel& model, const ImageGeometry& geometry);

}  // namespace pluck
