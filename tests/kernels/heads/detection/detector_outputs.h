// SPDX-License-Identifier: Apache-2.0
// What the references of `detect_objects` and `instance_masks` share: a model's tensors, read
// anchor by anchor, and random models.
#pragma once

#include <pluck/geometry.h>

#include <array>

#include "tests/kernels/heads/head_scores.h"

namespace pluck::test {

using Corners = std::array<float, 4>;

/// Reads the attributes of the model and the geometry, and the inputs from number `first_input` on.
class DetectorOutputs {
 public:
  enum Part { kBox, kObjectness, kScores, kKeypoints, kCoefficients, kStoredAnchor, kParts };

  DetectorOutputs(Evaluation& e, Int first_input);

  Int count() const { return static_cast<Int>(anchors_.size()); }
  Int channels(Part part) const { return channels_[part]; }

  /// One channel of one anchor.
  struct Element {
    float value() const;

    const Array* array;
    Int index;
    float scale;
    Int zero_point;
  };
  Element element(Int anchor, Part part, Int channel) const;
  float value(Int anchor, Part part, Int channel) const {
    return element(anchor, part, channel).value();
  }
  float score(Int anchor, Part part, Int channel) const;

  /// In the model's coordinates.
  Corners box(Int anchor) const;
  std::array<float, 2> point(Int anchor, float first, float second) const;

  ImageGeometry geometry;
  std::string objectness, suppression;
  Int keypoint_count;
  float score_threshold, iou_threshold;
  bool normalized, class_column, multi_label, clip;

 private:
  struct Anchor {
    Int rows, columns, row, column, slot_of_all, stride;
    // Each part's first channel, and the elements between its channels.
    Element first[kParts];
    Int step[kParts];
  };

  void read_tensors(Evaluation& e, Int first_input);
  float distance(Int anchor, Int side) const;

  std::string coding_;
  Int bins_, levels_, first_stride_, per_cell_, last_per_cell_;
  float center_scale_, size_scale_, cell_center_;
  bool logits_, channels_first_, follow_box_;
  Int channels_[kParts] = {}, tensors_[kParts] = {};
  std::vector<Anchor> anchors_;
};

struct RandomDetector {
  Int anchors, classes, coefficients;
};

/// Sets the attributes of a model and a geometry, and appends the inputs `scales`, `zero_points`
/// and `tensors`.
RandomDetector add_detector(Generator& g, bool has_masks);

}  // namespace pluck::test
