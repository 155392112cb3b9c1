// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/camera/frame_plan.h"

#include "kernels/common/checks/attribute_checks.h"

namespace pluck::detail {
namespace {

// `multiple` is 1 or 2.
bool check_multiple(Call& call, int value, int multiple, Name name) {
  return (value & (multiple - 1)) == 0 || call.fail(Error::invalid_argument, name, value, multiple);
}

bool check_options(Call& call, const PixelReader& reader, const ImageGeometry& geometry,
                   const FrameOptions& options) {
  const int width = geometry.model_width;
  const int height = geometry.model_height;
  return check_multiple(call, geometry.frame_width, reader.column_multiple(), "frame_width") &&
         check_multiple(call, geometry.frame_height, reader.row_multiple(), "frame_height") &&
         check_enum(call, options.filter, FrameFilter::area, "filter") &&
         check_enum(call, options.colors, InputColors::gray, "colors") &&
         check_enum(call, options.yuv, YuvEncoding::bt709_full, "yuv") &&
         check_range(call, options.padding, 0, UINT8_MAX, "padding") &&
         check_range(call, options.first_row, 0, height - 1, "first_row") &&
         check_range(call, options.row_count, 0, height - options.first_row, "row_count") &&
         check_range(call, options.first_column, 0, width - 1, "first_column") &&
         check_range(call, options.column_count, 0, width - options.first_column, "column_count") &&
         check_range(call, options.frame_row, 0, geometry.frame_height, "frame_row") &&
         check_multiple(call, options.frame_row, reader.row_multiple(), "frame_row");
}

}  // namespace

PLUCK_COLD bool FramePlan::make(Call& call, PixelFormat format, const ImageGeometry& geometry,
                                const FrameOptions& options) {
  reader = format.reader;
  if (reader == nullptr) return call.fail(Error::invalid_argument, "format");
  if (!check_geometry(call, geometry) || !check_options(call, *reader, geometry, options)) {
    return false;
  }
  const Placement placement(geometry);
  const PixelRange band[2] = {
      range_within(options.first_column, options.column_count, geometry.model_width),
      range_within(options.first_row, options.row_count, geometry.model_height)};
  const int x = placement.frame_axis(0);
  const int y = placement.frame_axis(1);
  across = {placement.axes[x], band[x], reader->cell_bits(), 0};
  down = {placement.axes[y], band[y], reader->cell_bits(), options.frame_row};
  sizes[0] = band[0].count, sizes[1] = band[1].count;
  is_transposed = placement.is_transposed;
  channels = options.colors == InputColors::gray ? 1 : 3;

  filter = options.filter;
  if (filter == FrameFilter::nearest) return true;
  const int across_ratio = across.whole_ratio();
  const int down_ratio = down.whole_ratio();
  if (filter == FrameFilter::area && across_ratio == down_ratio &&
      (down_ratio == 1 || down_ratio == 2)) {
    filter = FrameFilter::bilinear;
  }
  if (filter == FrameFilter::bilinear) {
    // Each centre is then that of a sample.
    if (across_ratio % 2 != 0 && down_ratio % 2 != 0) filter = FrameFilter::nearest;
    return true;
  }
  return (across.can_average() && down.can_average()) ||
         call.fail(Error::invalid_argument, "filter", static_cast<int>(filter));
}

PLUCK_COLD PixelRange FramePlan::rows_needed() const {
  if (!has_picture()) return {0, 0};
  const PixelRange samples = down.samples_needed(filter);
  const int rows = 1 << reader->cell_bits();
  const int multiple = reader->row_multiple();
  const int first = (samples.first * rows) & -multiple;
  const int end = ((samples.first + samples.count) * rows + multiple - 1) & -multiple;
  return {first, end - first};
}

std::uint32_t FramePlan::reciprocal() const {
  // 2^46 over both totals, each of which is in [2^14, 2^15).
  const std::uint32_t half_way = (1U << 31) / static_cast<std::uint32_t>(across.area().total);
  return (half_way << 14) / static_cast<std::uint32_t>(down.area().total) * 2;
}

}  // namespace pluck::detail
