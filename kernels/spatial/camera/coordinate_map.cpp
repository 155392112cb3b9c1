// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/coordinate_map.h"

#include "kernels/common/float_bits.h"
#include "kernels/common/to_float.h"

namespace pluck::detail {
namespace {

float clip(float pixel, float length) {
  return is_nan(pixel) || pixel <= 0 ? 0 : lesser(pixel, length);
}

ImageBox box_of(ImagePoint low, ImagePoint high) { return {low.x, low.y, high.x, high.y}; }

}  // namespace

void CoordinateMap::fit(const ImageGeometry& geometry, bool is_normalized) {
  const Placement placement(geometry);
  for (int axis = 0; axis < 2; ++axis) {
    const auto& [source, target, is_reversed] = placement.axes[axis];
    const int length = axis == 0 ? geometry.model_width : geometry.model_height;
    // Both ranges have whole pixels, so each axis has a gain of its own.
    axes_[axis] = {to_float(is_normalized ? length : 1),
                   to_float(is_reversed ? -target.count : target.count) / to_float(source.count),
                   to_float(target.first),
                   to_float(source.first + (is_reversed ? source.count : 0))};
  }
  frame_size_ = {to_float(geometry.frame_width), to_float(geometry.frame_height)};
  is_transposed_ = placement.is_transposed;
}

// Swaps the two coordinates along each of the model's axes that is reversed.
ImageBox CoordinateMap::with_low_corner_first(ImageBox box) const {
  if (axes_[0].gain < 0) box = {box.x2, box.y1, box.x1, box.y2};
  if (axes_[1].gain < 0) box = {box.x1, box.y2, box.x2, box.y1};
  return box;
}

ImagePoint CoordinateMap::to_frame(ImagePoint point) const {
  if (!is_used_) return point;
  const auto along = [](const Axis& axis, float coordinate) {
    return (rounded(coordinate * axis.unit) - axis.padding) / axis.gain + axis.origin;
  };
  const float x = along(axes_[0], point.x);
  const float y = along(axes_[1], point.y);
  return is_transposed_ ? ImagePoint{y, x} : ImagePoint{x, y};
}

ImagePoint CoordinateMap::to_model(ImagePoint point) const {
  if (!is_used_) return point;
  const auto along = [](const Axis& axis, float pixel) {
    return (rounded((pixel - axis.origin) * axis.gain) + axis.padding) / axis.unit;
  };
  return {along(axes_[0], is_transposed_ ? point.y : point.x),
          along(axes_[1], is_transposed_ ? point.x : point.y)};
}

ImageBox CoordinateMap::to_frame(ImageBox box) const {
  if (!is_used_) return box;
  const auto [x1, y1, x2, y2] = with_low_corner_first(box);
  return box_of(to_frame(ImagePoint{x1, y1}), to_frame(ImagePoint{x2, y2}));
}

ImageBox CoordinateMap::to_model(ImageBox box) const {
  if (!is_used_) return box;
  return with_low_corner_first(
      box_of(to_model(ImagePoint{box.x1, box.y1}), to_model(ImagePoint{box.x2, box.y2})));
}

ImagePoint CoordinateMap::clipped(ImagePoint point) const {
  if (!is_used_) return point;
  return {clip(point.x, frame_size_.x), clip(point.y, frame_size_.y)};
}

ImageBox CoordinateMap::clipped(ImageBox box) const {
  return box_of(clipped(ImagePoint{box.x1, box.y1}), clipped(ImagePoint{box.x2, box.y2}));
}

}  // namespace pluck::detail
