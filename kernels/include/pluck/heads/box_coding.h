// The ways in which a detector's channels describe a box.
#pragma once

#include <pluck/c/heads/box_coding.h>

namespace pluck {

/// One of the constants below. It is no enum, so that a program links only those that it names.
/// The codings from `distances` to `pixel_offsets` have a grid.
struct BoxCoding {
  /// (centre x, centre y, width, height). Keypoints are as they are. This is the default.
  static const BoxCoding center_size;
  /// (x1, y1, x2, y2). Keypoints are as they are.
  static const BoxCoding corners;
  /// The distances (left, top, right, bottom) from the anchor, in cells. A keypoint is an offset
  /// from there, in cells.
  static const BoxCoding distances;
  /// Each of those distances as the logits of `bins` bins: it is the mean of the bins' numbers
  /// under their softmax. A keypoint is (2 x + column + `cell_center` - 0.5) cells.
  static const BoxCoding dfl;
  /// The centre as an offset from the cell's corner, and the logarithm of the size, in cells.
  /// Keypoints are as the centre.
  static const BoxCoding grid_offsets;
  /// With s the sigmoid, the centre is (2 s(x) - 0.5 + column) cells and the size (2 s(w))^2 times
  /// the anchor's. Keypoints are as the centre, without the sigmoid. The anchors' sizes are those
  /// of YOLOv5's COCO models, or one last tensor [anchors of a cell over all levels, 2] of (width,
  /// height) in pixels.
  static const BoxCoding grid_sigmoids;
  /// The centre as an offset from the anchor, and the size, in pixels. Anchors are spread evenly
  /// over the input, as MediaPipe's. Keypoints are as the centre.
  static const BoxCoding pixel_offsets;
  /// With stored anchors (x, y, w, h): the centre is x / `center_scale` times the anchor's size
  /// from its centre, and the size w / `size_scale` times its size. Keypoints are as the centre.
  static const BoxCoding linear_anchors;
  /// Likewise, but the size is exp(w / `size_scale`) times the anchor's, and y comes before x in
  /// boxes, anchors and keypoints.
  static const BoxCoding exponential_anchors;

  friend constexpr bool operator==(BoxCoding a, BoxCoding b) { return a.decoder == b.decoder; }
  friend constexpr bool operator!=(BoxCoding a, BoxCoding b) { return !(a == b); }

  /// The same coding in C.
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
