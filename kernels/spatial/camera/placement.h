// SPDX-License-Identifier: Apache-2.0
// An `ImageGeometry` worked out in whole pixels. Axis 0 is x, and axis 1 is y.
#pragma once

#include <pluck/geometry.h>

#include "runtime/call.h"

namespace pluck::detail {

// Whether the geometry has no size, crop, turn or mirror, and so stands for no mapping.
inline bool is_unset(const ImageGeometry& geometry) {
  return (geometry.frame_width | geometry.frame_height | geometry.model_width |
          geometry.model_height | geometry.crop_x | geometry.crop_y | geometry.crop_width |
          geometry.crop_height | geometry.quarter_turns | static_cast<int>(geometry.mirror)) == 0;
}

// Fails with `invalid_argument` and the name of the field. The second lets an unset geometry pass.
bool check_geometry(Call& call, const ImageGeometry& geometry);
bool check_optional_geometry(Call& call, const ImageGeometry& geometry);

struct PixelRange {
  int first;
  int count;
};

// Of an axis of `length`, where a `count` of 0 reaches its end.
constexpr PixelRange range_within(int first, int count, int length) {
  return {first, count != 0 ? count : length - first};
}

// Along one of the model's axes, the frame's pixels `source` are resized to the input's `target`.
struct AxisPlacement {
  PixelRange source;
  PixelRange target;
  // Whether the target's first pixel shows the source's last.
  bool is_reversed;
};

struct Placement {
  // The geometry has passed `check_geometry`.
  explicit Placement(const ImageGeometry& geometry);

  // The frame's axis that runs along the model's `axis`, and the other way round.
  int frame_axis(int axis) const { return axis ^ static_cast<int>(is_transposed); }

  AxisPlacement axes[2];
  bool is_transposed;
};

}  // namespace pluck::detail
