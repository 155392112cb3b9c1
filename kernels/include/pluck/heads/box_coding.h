// SPDX-License-Identifier: Apache-2.0
/// @file
/// The ways in which a detector's output channels encode a box.
#pragma once

#include <pluck/c/heads/box_coding.h>

namespace pluck {

/// A box coding. Use one of the constants that it declares. It is not an enum, so that a program
/// links the code of only those codings that it names.
///
/// The codings `distances`, `dfl`, `grid_offsets`, `grid_sigmoids` and `pixel_offsets` use a grid
/// of cells (see `AnchorGrid`). One cell is as many pixels wide as its level's stride. The codings
/// `linear_anchors` and `exponential_anchors` read stored anchors from a tensor.
struct BoxCoding {
  /// The box is (center x, center y, width, height), and keypoints are plain coordinates. This is
  /// the default.
  static const BoxCoding center_size;
  /// The box is (x1, y1, x2, y2), and keypoints are plain coordinates.
  static const BoxCoding corners;
  /// The box is the distances (left, top, right, bottom) from the anchor, in cells. A keypoint is
  /// an offset from the anchor, in cells.
  static const BoxCoding distances;
  /// Distribution focal loss (DFL): each of the four distances is given as the logits of `bins`
  /// bins. The distance is the mean of the bin numbers, weighted by their softmax. A keypoint value
  /// x decodes to `2 * x + column + cell_center - 0.5` cells, and y likewise with the row.
  static const BoxCoding dfl;
  /// The center is an offset from the cell's corner, and the size is given as its logarithm, both
  /// in cells. Keypoints are coded like the center.
  static const BoxCoding grid_offsets;
  /// The center is `2 * sigmoid(x) - 0.5 + column` cells, and the width is `(2 * sigmoid(w))^2`
  /// times the anchor's width. Keypoints are coded like the center, but without the sigmoid.
  ///
  /// By default, the anchor sizes are those of YOLOv5's COCO models. To use others, end the list of
  /// tensors with one of shape [A, 2] that holds (width, height) in pixels. A is the number of
  /// anchors per cell, summed over all levels.
  static const BoxCoding grid_sigmoids;
  /// The center is an offset from the anchor, and both it and the size are in pixels. The anchors
  /// are spread evenly over the input, as in MediaPipe. Keypoints are coded like the center.
  static const BoxCoding pixel_offsets;
  /// Relative to a stored anchor (center x, center y, width, height). The center is offset from the
  /// anchor's by `x / center_scale` times the anchor's size. The size is `w / size_scale` times the
  /// anchor's size. Keypoints are coded like the center.
  static const BoxCoding linear_anchors;
  /// The same as `linear_anchors`, except that the size is `exp(w / size_scale)` times the anchor's
  /// size, and y comes before x in boxes, anchors and keypoints.
  static const BoxCoding exponential_anchors;

  friend constexpr bool operator==(BoxCoding a, BoxCoding b) { return a.decoder == b.decoder; }
  friend constexpr bool operator!=(BoxCoding a, BoxCoding b) { return !(a == b); }

  /// The same coding as a value of the C interface.
  pluck_box_coding decoder = nullptr;
};

inline constexpr BoxCoding BoxCoding::center_size{};
inline constexpr BoxCoding BoxCoding::corners{PLUCK_BOX_CODING_CORNERS};
inline constexpr BoxCoding BoxCoding::distances{PLUCK_BOX_CODING_DISTANCES};
inline constexpr BoxCoding BoxCoding::dfl{PLUCK_BOX_CODING_DFL};
inline constexpr BoxCoding BoxCoding::grid_offsets{PLUCK_BOX_CODING_GRID_OFFSETS};
inline constexpr BoxCoding BoxCoding::grid_sigmoids{PLUCK_BOX_CODING_GRID_SIGMOIDS};
inline constexpr BoxCoding BoxCoding::pixel_offsets{PLUCK_BOX_CODING_PIXEL_OFFSETS};
inline constexpr BoxCoding BoxCoding::linear_anchors{PLUCK_BOX_CODING_LINEAR_ANCHORS};
inline constexpr BoxCoding BoxCoding::exponential_anchors{PLUCK_BOX_CODING_EXPONENTIAL_ANCHORS};

}  // namespace pluck
