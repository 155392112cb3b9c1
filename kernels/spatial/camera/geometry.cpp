// SPDX-License-Identifier: Apache-2.0
#include <pluck/geometry.h>

#include <limits>

#include "kernels/spatial/camera/coordinate_map.h"

namespace pluck {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr ImagePoint kNoPoint{kNan, kNan};
constexpr ImageBox kNoBox{kNan, kNan, kNan, kNan};

bool is_valid(const ImageGeometry& geometry) {
  detail::Query query;
  return detail::check_optional_geometry(query.call(), geometry);
}

}  // namespace

ImagePoint point_to_frame(const ImageGeometry& geometry, ImagePoint point) {
  return is_valid(geometry) ? detail::CoordinateMap(geometry).to_frame(point) : kNoPoint;
}

ImagePoint point_to_model(const ImageGeometry& geometry, ImagePoint point) {
  return is_valid(geometry) ? detail::CoordinateMap(geometry).to_model(point) : kNoPoint;
}

ImageBox box_to_frame(const ImageGeometry& geometry, ImageBox box) {
  return is_valid(geometry) ? detail::CoordinateMap(geometry).to_frame(box) : kNoBox;
}

ImageBox box_to_model(const ImageGeometry& geometry, ImageBox box) {
  return is_valid(geometry) ? detail::CoordinateMap(geometry).to_model(box) : kNoBox;
}

}  // namespace pluck
