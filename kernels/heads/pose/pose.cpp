// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/pose.h>

#include "kernels/common/checks/attribute_checks.h"
#include "kernels/heads/pose/map_peaks.h"
#include "kernels/heads/pose/pose_maps.h"

namespace pluck {
namespace detail {
namespace {

struct PoseDecoder {
  PLUCK_NOINLINE bool plan(Call& call, const TensorView& view, const OptionalInput& given,
                           const Quantization& quantization,
                           const Quantization& offsets_quantization, const ImageGeometry& geometry,
                           const PoseOptions& options) {
    maps.logits = options.logits;
    return read_heatmaps(call, view, quantization, maps) &&
           (!given || read_beside(call, maps, *given, offsets_quantization,
                                  given->size(-1) == 2 ? 2 : 2 * maps.axis[2].size,
                                  {"offsets", "offsets_scale", "offsets_zero_point"}, offsets)) &&
           check_optional_geometry(call, geometry) &&
           check_enum(call, options.offset_layout, OffsetLayout::y_then_x, "offset_layout") &&
           check_at_least(call, options.stride, 0, "stride") &&
           check_at_most(call, options.stride, UINT16_MAX, "stride");
  }

  bool has_offsets() const { return offsets.axis[0].size != 0; }

  ImagePoint stored_offset(std::ptrdiff_t keypoint, std::ptrdiff_t x, std::ptrdiff_t y,
                           OffsetLayout layout) const {
    const std::ptrdiff_t pairs = offsets.axis[2].size / 2, pair = pairs == 1 ? 0 : keypoint;
    const bool are_apart = layout == OffsetLayout::y_then_x;
    const float first = value_at(offsets, x, y, are_apart ? pair : 2 * pair);
    const float second = value_at(offsets, x, y, are_apart ? pair + pairs : 2 * pair + 1);
    return layout == OffsetLayout::xy ? ImagePoint{first, second} : ImagePoint{second, first};
  }

  // Towards the greater neighbour of the `peak` at `position` of `axis`.
  float quarter_step(const Byte* peak, std::ptrdiff_t position, ScoreAxis axis) const {
    if (position == 0 || position == axis.size - 1) return 0;
    const std::uint32_t before = maps.key(peak - axis.step), after = maps.key(peak + axis.step);
    return before == after ? 0 : (after > before ? 0.25F : -0.25F);
  }

  // Leaves each peak's cell in `points`. The search needs much stack, so `refine` comes after it.
  PLUCK_NOINLINE void find_cells(Isa isa, const Tensor& points, const Tensor* scores) const {
    each_peak(isa, maps,
              [&](std::ptrdiff_t keypoint, std::ptrdiff_t x, std::ptrdiff_t y, const Byte* peak) {
                write_row(points, keypoint, to_float(x), to_float(y));
                if (scores != nullptr) write_float(*scores, keypoint, maps.score(peak));
              });
  }

  PLUCK_NOINLINE void refine(const ImageGeometry& geometry, const PoseOptions& options,
                             const Tensor& points) const {
    const CoordinateMap map(geometry);
    const float stride = to_float(options.stride);
    const ImagePoint cell =
        options.stride != 0 ? ImagePoint{stride, stride} : cell_size(maps, geometry);
    const ImagePoint unit = has_offsets() && options.offsets_in_pixels ? ImagePoint{1, 1} : cell;
    for (std::ptrdiff_t k = 0; k != maps.axis[2].size; ++k) {
      const Byte* const row = bytes_of(points) + k * step_of(points, 0);
      const ImagePoint corner = {load<float>(row), load<float>(row + step_of(points, 1))};
      const auto x = static_cast<std::int32_t>(corner.x), y = static_cast<std::int32_t>(corner.y);
      const Byte* const peak = maps.at(y, x) + k * maps.axis[2].step;
      const ImagePoint offset = has_offsets() ? stored_offset(k, x, y, options.offset_layout)
                                              : ImagePoint{quarter_step(peak, x, maps.axis[1]),
                                                           quarter_step(peak, y, maps.axis[0])};
      const ImagePoint point =
          map.to_frame(ImagePoint{rounded(corner.x * cell.x) + rounded(offset.x * unit.x),
                                  rounded(corner.y * cell.y) + rounded(offset.y * unit.y)});
      write_row(points, k, point.x, point.y);
    }
  }

  Scores maps;
  Scores offsets;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error pose_out(KernelContext& ctx, const TensorView& maps, const OptionalInput& offsets,
               Quantization quantization, Quantization offsets_quantization,
               const ImageGeometry& geometry, Output points, OptionalOutput scores,
               const PoseOptions& options) {
  Call call(ctx, "pose");
  PoseDecoder decoder;
  if (decoder.plan(call, maps, offsets, quantization, offsets_quantization, geometry, options) &&
      place_keypoints(call, decoder.maps.axis[2].size, *points, scores.get())) {
    shape_keypoints(decoder.maps.axis[2].size, *points, scores.get());
    decoder.find_cells(ctx.isa(), *points, scores.get());
    decoder.refine(geometry, options, *points);
  }
  return call.finish();
}

std::array<Shape, 2> pose_shape(const TensorView& maps, const OptionalInput& offsets,
                                Quantization quantization, Quantization offsets_quantization,
                                const ImageGeometry& geometry, const PoseOptions& options) {
  Query query;
  PoseDecoder decoder;
  decoder.plan(query.call(), maps, offsets, quantization, offsets_quantization, geometry, options);
  const std::ptrdiff_t count = decoder.maps.axis[2].size;
  return {query.answer(Shape{count, 2}), query.answer(list_of(count))};
}

ScratchSize pose_scratch(const TensorView& maps, const OptionalInput& offsets,
                         Quantization quantization, Quantization offsets_quantization,
                         const ImageGeometry& geometry, const PoseOptions& options) {
  return no_scratch(
      pose_shape(maps, offsets, quantization, offsets_quantization, geometry, options)[0]);
}

}  // namespace pluck
