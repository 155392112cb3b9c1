// Objects from the outputs of any common detector, as an NPU gives them: in one tensor or in many,
// decoded or raw. A `DetectorModel` says how to read them, and <pluck/heads/detector_models.h> has
// presets. <pluck/heads.h> has the rules that all heads share.
//
// A model predicts an object at each of N anchors. They are numbered level by level, and within a
// level row by row, with those of one cell together. A prediction has these parts, in this order:
// box, objectness, class scores, keypoints, mask coefficients and stored anchor.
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

/// What the channels of a box mean.
struct BoxFormat {
  BoxCoding coding = {};
  /// The bins of each distance under the coding dfl, in [1, 32].
  int bins = 16;
  /// Under the codings with stored anchors: what the offsets of a box's centre, and of its size,
  /// were multiplied by in training. Both are positive, finite and not subnormal.
  float center_scale = 1;
  float size_scale = 1;
  /// Whether decoded boxes and keypoints are fractions of the model's input, rather than pixels.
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

/// Where the anchors lie, under the codings that have a grid. A level has ceil(size / stride) cells
/// along each side of the model's input, whose size the geometry must give.
struct AnchorGrid {
  /// In [1, 8].
  int levels = 3;
  /// The stride of level 0, in [1, 65535]. Each further level doubles it.
  int first_stride = 8;
  /// In [1, 64].
  int anchors_per_cell = 1;
  /// The last level's anchors in a cell, up to 64; 0 for as many as the others have.
  int last_anchors_per_cell = 0;
  /// Where in its cell an anchor lies, in [0, 1], under the codings that measure from there.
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

struct KeypointFormat {
  /// In [0, 65535].
  int count = 0;
  /// Whether a score follows the x and y of each.
  bool scored = false;
  /// Whether keypoints come directly after the box, before the objectness and the class scores.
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

/// How a box's objectness joins its class score.
enum class Objectness : std::uint8_t {
  absent,          ///< The model has none.
  product,         ///< It multiplies the class score, and must pass the threshold too.
  geometric_mean,  ///< The root of that product; the root of the objectness must pass too.
};

/// What becomes of a candidate whose IoU with a better detection exceeds the threshold.
enum class Suppression : std::uint8_t {
  hard,      ///< It is dropped.
  weighted,  ///< It joins the score-weighted mean of that detection's box and keypoints.
  off,       ///< It stays.
};

/// How to read a detector's outputs. Start from a preset.
struct DetectorModel {
  BoxFormat box = {};
  AnchorGrid grid = {};
  /// In [1, 2^24].
  int num_classes = 1;
  /// Whether the class scores are one score and then the number of its class, which is rounded to
  /// the nearest whole number. `num_classes` does not count then.
  bool class_column = false;
  Objectness objectness = Objectness::absent;
  /// Whether class scores, objectness and keypoint scores are yet to go through the sigmoid.
  bool logits = false;
  KeypointFormat keypoints = {};
  /// The mask coefficients of each anchor, in [0, 4096].
  int num_coefficients = 0;
  /// Whether tensors are [channels, N] or [channels, H, W], rather than [N, channels] or [H, W,
  /// channels]. Under a coding without a grid, a tensor that fits only the other way is read so.
  bool channels_first = false;
  /// The tensors that each part has in the list, where they follow those of the part before it: 1
  /// for all levels, or one for each level. With 0, its channels follow those of the part before
  /// it, in the same tensors. The boxes have the tensors that are left, at the start of the list.
  int objectness_tensors = 0;
  int score_tensors = 0;
  int keypoint_tensors = 0;
  int coefficient_tensors = 0;
  int anchor_tensors = 0;
  /// What a candidate's score must exceed. It is not NaN.
  float score_threshold = 0.25F;
  /// The IoU with a better box of its class above which a box is suppressed. It is not NaN.
  float iou_threshold = 0.45F;
  Suppression suppression = Suppression::hard;
  /// Whether each class of a box is a candidate, rather than only its best.
  bool multi_label = false;
  /// Whether boxes and keypoints are clipped to the frame.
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
  constexpr DetectorModel& set_box_coding(BoxCoding value) {
    box.coding = value;
    return *this;
  }
  constexpr DetectorModel& set_normalized(bool value) {
    box.normalized = value;
    return *this;
  }
  constexpr DetectorModel& set_num_keypoints(int value) {
    keypoints.count = value;
    return *this;
  }
};

struct DetectObjectsOptions {
  /// The most candidates that go on to suppression: the best. It is at least 1.
  std::ptrdiff_t max_candidates = 300;
  /// The most results. Set it to the room of the outputs, and no scene can overfill them.
  std::optional<std::ptrdiff_t> max_detections;
  /// Whether boxes of different classes suppress each other too.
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

/// The objects that a detector has found, best first. It keeps the best candidates above the
/// threshold, decodes only those, suppresses overlaps among all levels at once, and maps what is
/// left to the frame. Candidates rank by their dequantized score before any sigmoid, or with an
/// objectness by the product.
///
/// A tensor of one level is [anchors, channels], [H, W, channels] with the channels of a cell's
/// anchors one after another, or [H, W, anchors of a cell, channels]; one of all levels is [N,
/// channels]. Any other size gives `shape_mismatch`, so slice padding off. Under a coding without a
/// grid, each tensor of boxes is a level. N times the number of classes is at most INT32_MAX.
///
/// `detections` is f32 [n, 6], with rows (x1, y1, x2, y2, score, class). `sources` [n] is the
/// anchor of each. `keypoints` is f32 [n, K, 2] of (x, y), or [n, K, 3] with their scores. The 0-d
/// `dropped` counts the candidates beyond `max_candidates` and the detections beyond
/// `max_detections`. Scratch is 28 bytes for each of `max_candidates`, and 576 for each level, or
/// 1,600 under the coding dfl, and 423 more.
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

/// The mask of each detection of a segmentation model, from the `sources` [n] that
/// `detect_objects_out` gave for the same `tensors`, `model` and `geometry`. `prototypes` is [M, H,
/// W], for the model's M >= 1 coefficients, with sides of at most 65535. It covers the model's
/// whole input, whose size the geometry must give unless boxes are normalized.
///
/// `masks` is bool, u8 or i8 [n, H, W]. A cell is 1 if its top left corner lies in the anchor's
/// unclipped box (x1 <= x < x2) and the sum of its prototypes times the coefficients is positive.
/// If both have 8 bits, that sum is exact. A source that is no anchor gives `index_out_of_range`.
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
