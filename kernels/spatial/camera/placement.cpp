// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/placement.h"

#include "kernels/common/checks/attribute_checks.h"

namespace pluck::detail {
namespace {

bool check_fit(Call& call, ImageFit fit) {
  return check_enum(call, fit, ImageFit::center_crop, "fit");
}

std::uint32_t product(int a, int b) {
  return static_cast<std::uint32_t>(a) * static_cast<std::uint32_t>(b);
}

// `length * times / over`, rounded half to even, and at least 1.
int scaled(int length, int times, int over) {
  const std::uint32_t dividend = product(length, times);
  const auto divisor = static_cast<std::uint32_t>(over);
  const std::uint32_t quotient = dividend / divisor;
  const bool rounds_up = 2 * (dividend % divisor) + quotient % 2 > divisor;
  return greater(static_cast<int>(quotient) + (rounds_up ? 1 : 0), 1);
}

}  // namespace

PLUCK_COLD bool check_geometry(Call& call, const ImageGeometry& geometry) {
  const int width = geometry.frame_width;
  const int height = geometry.frame_height;
  return check_fit(call, geometry.fit) &&
         check_range(call, geometry.model_width, 1, UINT16_MAX, "model_width") &&
         check_range(call, geometry.model_height, 1, UINT16_MAX, "model_height") &&
         check_range(call, width, 1, UINT16_MAX, "frame_width") &&
         check_range(call, height, 1, UINT16_MAX, "frame_height") &&
         check_range(call, geometry.crop_x, 0, width - 1, "crop_x") &&
         check_range(call, geometry.crop_y, 0, height - 1, "crop_y") &&
         check_range(call, geometry.crop_width, 0, width - geometry.crop_x, "crop_width") &&
         check_range(call, geometry.crop_height, 0, height - geometry.crop_y, "crop_height") &&
         check_range(call, geometry.quarter_turns, 0, 3, "quarter_turns");
}

bool check_optional_geometry(Call& call, const ImageGeometry& geometry) {
  return is_unset(geometry) ? check_fit(call, geometry.fit) : check_geometry(call, geometry);
}

Placement::Placement(const ImageGeometry& geometry)  // NOLINT(*-member-init)
    : is_transposed(geometry.quarter_turns % 2 != 0) {
  const int turns = geometry.quarter_turns;
  const PixelRange crop[2] = {
      range_within(geometry.crop_x, geometry.crop_width, geometry.frame_width),
      range_within(geometry.crop_y, geometry.crop_height, geometry.frame_height)};
  axes[0] = {crop[frame_axis(0)],
             {0, geometry.model_width},
             (turns == 1 || turns == 2) != geometry.mirror};
  axes[1] = {crop[frame_axis(1)], {0, geometry.model_height}, turns >= 2};
  if (geometry.fit == ImageFit::stretch) return;

  // The tight axis is the one that is scaled down more when both are stretched.
  const bool is_x_tight = product(axes[0].target.count, axes[1].source.count) <=
                          product(axes[1].target.count, axes[0].source.count);
  AxisPlacement& tight = axes[is_x_tight ? 0 : 1];
  AxisPlacement& loose = axes[is_x_tight ? 1 : 0];
  if (geometry.fit == ImageFit::center_crop) {
    const int kept = scaled(tight.target.count, loose.source.count, loose.target.count);
    const int cut = tight.source.count - kept;
    tight.source = {tight.source.first + (cut + (tight.is_reversed ? 1 : 0)) / 2, kept};
  } else {
    const int resized = scaled(loose.source.count, tight.target.count, tight.source.count);
    const int padding = loose.target.count - resized;
    loose.target = {geometry.fit == ImageFit::letterbox ? padding / 2 : 0, resized};
  }
}

}  // namespace pluck::detail
