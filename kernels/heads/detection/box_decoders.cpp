// SPDX-License-Identifier: Apache-2.0
// The box codings. Each is a constant of its own, which the linker drops unless a program names it.
#include "kernels/common/running_address.h"
#include "kernels/elementwise/loops/exponential.h"
#include "kernels/heads/detection/box_decoder.h"
#include "kernels/heads/detection/box_formulas.h"
#include "kernels/heads/detection/distribution.h"

namespace pluck::detail {
namespace {

using Four = std::array<float, 4>;

PLUCK_NOINLINE Four four_of(const Anchor& anchor, Part part = Part::box) {
  const Field& field = anchor.level[part];
  const Byte* at = anchor.first(part);
  Four values;  // NOLINT(*-member-init)
  for (float& value : values) {
    value = field.value(at);
    at = advanced(at, field.axis[1].step);
  }
  return values;
}

float stride_of(const Anchor& anchor) { return to_float(anchor.level.grid.stride); }
float cell_center(const Anchor& anchor) { return anchor.layout.model.grid.cell_center; }

// The point (x, y) cells from `origin` within the anchor's cell.
ImagePoint in_cells(const Anchor& anchor, float x, float y, float origin) {
  const float stride = stride_of(anchor);
  return {rounded((x + (to_float(anchor.column) + origin)) * stride),
          rounded((y + (to_float(anchor.row) + origin)) * stride)};
}

Box box_at(ImagePoint center, float width, float height) {
  return box_around(center.x, center.y, width, height);
}

Box center_size_box(const Anchor& anchor) {
  const auto [x, y, width, height] = four_of(anchor);
  return box_around(x, y, width, height);
}

Box corners_box(const Anchor& anchor) {
  const auto [x1, y1, x2, y2] = four_of(anchor);
  return {x1, y1, x2, y2};
}

ImagePoint distances_point(const Anchor& anchor, float x, float y) {
  return in_cells(anchor, x, y, cell_center(anchor));
}

Box box_of_distances(const Anchor& anchor, const Four& sides) {
  const ImagePoint low = distances_point(anchor, -sides[0], -sides[1]);
  const ImagePoint high = distances_point(anchor, sides[2], sides[3]);
  return {low.x, low.y, high.x, high.y};
}

Box distances_box(const Anchor& anchor) { return box_of_distances(anchor, four_of(anchor)); }

ImagePoint dfl_point(const Anchor& anchor, float x, float y) {
  return in_cells(anchor, x + x, y + y, cell_center(anchor) - 0.5F);
}

Box dfl_box(const Anchor& anchor) {
  const ModelLayout& layout = anchor.layout;
  return box_of_distances(anchor, mean_bins(anchor.level[Part::box], anchor.first(Part::box),
                                            layout.model.box.bins, *anchor.level.bin_weights));
}

ImagePoint grid_offsets_point(const Anchor& anchor, float x, float y) {
  return in_cells(anchor, x, y, 0);
}

Box grid_offsets_box(const Anchor& anchor) {
  const auto [x, y, width, height] = four_of(anchor);
  const float stride = stride_of(anchor);
  return box_at(grid_offsets_point(anchor, x, y), exponential(width) * stride,
                exponential(height) * stride);
}

ImagePoint grid_sigmoids_point(const Anchor& anchor, float x, float y) {
  return in_cells(anchor, x + x, y + y, -0.5F);
}

// YOLOv3's, which YOLOv5 keeps: (width, height) for each slot of the strides 8, 16 and 32.
constexpr std::uint16_t kCocoSizes[kCocoAnchors][2] = {
    {10, 13}, {16, 30}, {33, 23}, {30, 61}, {62, 45}, {59, 119}, {116, 90}, {156, 198}, {373, 326}};

Box grid_sigmoids_box(const Anchor& anchor) {
  Four fields = four_of(anchor);
  for (float& field : fields) field = sigmoid(field);
  const auto size = [&](int axis, float fraction) {
    const float usual =
        anchor.layout.channels(Part::stored_anchor) != 0
            ? anchor.value(Part::stored_anchor, axis)
            : to_float(kCocoSizes[anchor.level.grid.first_slot + anchor.slot][axis]);
    return 4 * fraction * fraction * usual;
  };
  return box_at(grid_sigmoids_point(anchor, fields[0], fields[1]), size(0, fields[2]),
                size(1, fields[3]));
}

ImagePoint pixel_offsets_point(const Anchor& anchor, float x, float y) {
  const auto along = [&](std::int32_t cell, std::int32_t cells, int pixels) {
    return rounded((to_float(cell) + cell_center(anchor)) * (to_float(pixels) / to_float(cells)));
  };
  const ImageGeometry& geometry = anchor.layout.geometry;
  return {x + along(anchor.column, anchor.level.grid.columns, geometry.model_width),
          y + along(anchor.row, anchor.level.grid.rows, geometry.model_height)};
}

Box pixel_offsets_box(const Anchor& anchor) {
  const auto [x, y, width, height] = four_of(anchor);
  return box_at(pixel_offsets_point(anchor, x, y), width, height);
}

ImagePoint linear_anchors_point(const Anchor& anchor, float x, float y) {
  const Four stored = four_of(anchor, Part::stored_anchor);
  const float scale = anchor.layout.model.box.center_scale;
  return {anchored_center(x, scale, stored[0], stored[2]),
          anchored_center(y, scale, stored[1], stored[3])};
}

Box linear_anchors_box(const Anchor& anchor) {
  const auto [x, y, width, height] = four_of(anchor);
  const Four stored = four_of(anchor, Part::stored_anchor);
  const float scale = anchor.layout.model.box.size_scale;
  return box_at(linear_anchors_point(anchor, x, y), width / scale * stored[2],
                height / scale * stored[3]);
}

ImagePoint exponential_anchors_point(const Anchor& anchor, float y, float x) {
  const ImagePoint swapped = linear_anchors_point(anchor, y, x);  // NOLINT(*-call-argument)
  return {swapped.y, swapped.x};
}

Box exponential_anchors_box(const Anchor& anchor) {
  const BoxFormat& format = anchor.layout.model.box;
  return ssd_box(four_of(anchor), four_of(anchor, Part::stored_anchor), format.center_scale,
                 format.size_scale);
}

}  // namespace

const BoxDecoder kCenterSizeDecoder = {center_size_box, nullptr, false, false, 0};

}  // namespace pluck::detail

using namespace pluck::detail;

const BoxDecoder pluck_detail_corners_decoder = {corners_box, nullptr, false, false, 0};
const BoxDecoder pluck_detail_distances_decoder = {distances_box, distances_point, true, false, 0};
const BoxDecoder pluck_detail_dfl_decoder = {dfl_box, dfl_point, true, true, 0};
const BoxDecoder pluck_detail_grid_offsets_decoder = {grid_offsets_box, grid_offsets_point, true,
                                                      false, 0};
const BoxDecoder pluck_detail_grid_sigmoids_decoder = {grid_sigmoids_box, grid_sigmoids_point, true,
                                                       false, 2};
const BoxDecoder pluck_detail_pixel_offsets_decoder = {pixel_offsets_box, pixel_offsets_point, true,
                                                       false, 0};
const BoxDecoder pluck_detail_linear_anchors_decoder = {linear_anchors_box, linear_anchors_point,
                                                        false, false, 4};
const BoxDecoder pluck_detail_exponential_anchors_decoder = {
    exponential_anchors_box, exponential_anchors_point, false, false, 4};
