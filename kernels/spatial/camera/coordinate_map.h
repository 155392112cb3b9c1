// SPDX-License-Identifier: Apache-2.0
// Coordinates between a model's input and the frame that was resized for it.
#pragma once

#include "kernels/spatial/camera/placement.h"

namespace pluck::detail {

class CoordinateMap {
 public:
  // The geometry has passed `check_optional_geometry`. If it is unset, nothing is mapped or
  // clipped. `is_normalized` says that the model's coordinates are fractions of its input.
  explicit CoordinateMap(const ImageGeometry& geometry,  // NOLINT(*-member-init)
                         bool is_normalized = false)
      : is_used_(geometry.frame_width != 0) {
    if (is_used_) fit(geometry, is_normalized);
  }

  // A box's corners stay in order.
  ImagePoint to_frame(ImagePoint point) const;
  ImageBox to_frame(ImageBox box) const;
  ImagePoint to_model(ImagePoint point) const;
  ImageBox to_model(ImageBox box) const;

  // Within the frame. NaN gives 0.
  ImagePoint clipped(ImagePoint point) const;
  ImageBox clipped(ImageBox box) const;

 private:
  // One of the model's axes.
  struct Axis {
    // The model's pixels in a unit of its coordinates, and in a pixel of the frame. The gain is
    // negative if the axis is reversed.
    float unit;
    float gain;
    // Where the picture begins in the model's input, and where that is in the frame.
    float padding;
    float origin;
  };

  void fit(const ImageGeometry& geometry, bool is_normalized);
  ImageBox with_low_corner_first(ImageBox box) const;

  Axis axes_[2];
  ImagePoint frame_size_;
  bool is_transposed_;
  bool is_used_;
};

}  // namespace pluck::detail
