// SPDX-License-Identifier: Apache-2.0
#include <pluck/heads/pose.h>

#include "kernels/heads/pose/nearest_peak.h"
#include "kernels/heads/pose/pose_maps.h"

namespace pluck {
namespace detail {
namespace {

struct MovenetDecoder {
  bool plan(Call& call, const TensorView& center_view, Quantization center_quantization,
            const TensorView& maps_view, Quantization quantization,
            const TensorView& regressions_view, Quantization regressions_quantization,
            const TensorView& offsets_view, Quantization offsets_quantization,
            const ImageGeometry& geometry) {
    return read_heatmaps(call, maps_view, quantization, maps) &&
           read_beside(call, maps, center_view, center_quantization, 1,
                       {"center", "center_scale", "center_zero_point"}, center) &&
           read_beside(call, maps, regressions_view, regressions_quantization, 2 * keypoints(),
                       {"regressions", "regressions_scale", "regressions_zero_point"},
                       regressions) &&
           read_beside(call, maps, offsets_view, offsets_quantization, 2 * keypoints(),
                       {"offsets", "offsets_scale", "offsets_zero_point"}, offsets) &&
           check_optional_geometry(call, geometry);
  }

  std::ptrdiff_t keypoints() const { return maps.axis[2].size; }
  std::ptrdiff_t number_of(GridCell cell) const { return cell.y * maps.axis[1].size + cell.x; }

  // A cell plus its pair for `keypoint`.
  static ImagePoint moved(GridCell cell, const Scores& pairs, std::ptrdiff_t keypoint) {
    return {to_float(cell.x) + value_at(pairs, cell.x, cell.y, 2 * keypoint + 1),
            to_float(cell.y) + value_at(pairs, cell.x, cell.y, 2 * keypoint)};
  }

  // Returns the person's cell.
  std::ptrdiff_t run(const ImageGeometry& geometry, const Tensor& points, const Tensor* scores,
                     const Tensor* cells) const {
    const CoordinateMap map(geometry);
    const ImagePoint stride = cell_size(maps, geometry);
    const GridCell person =
        nearest_peak(center, 0, {to_float(maps.axis[1].size / 2), to_float(maps.axis[0].size / 2)});
    for (std::ptrdiff_t k = 0; k != keypoints(); ++k) {
      const GridCell cell = nearest_peak(maps, k, moved(person, regressions, k));
      const ImagePoint in_cells = moved(cell, offsets, k);
      const ImagePoint point =
          map.to_frame(ImagePoint{in_cells.x * stride.x, in_cells.y * stride.y});
      write_row(points, k, point.x, point.y);
      if (scores != nullptr) write_float(*scores, k, value_at(maps, cell.x, cell.y, k));
      if (cells != nullptr) write_index(*cells, k, number_of(cell));
    }
    return number_of(person);
  }

  Scores center;
  Scores maps;
  Scores regressions;
  Scores offsets;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error movenet_out(KernelContext& ctx, const TensorView& center, const TensorView& maps,
                  const TensorView& regressions, const TensorView& offsets,
                  Quantization center_quantization, Quantization quantization,
                  Quantization regressions_quantization, Quantization offsets_quantization,
                  const ImageGeometry& geometry, Output points, OptionalOutput scores,
                  OptionalOutput cells, OptionalOutput center_cell) {
  Call call(ctx, "movenet");
  MovenetDecoder decoder;
  if (!decoder.plan(call, center, center_quantization, maps, quantization, regressions,
                    regressions_quantization, offsets, offsets_quantization, geometry)) {
    return call.finish();
  }
  const std::ptrdiff_t count = decoder.keypoints(), last_cell = center.count() - 1;
  if (place_keypoints(call, count, *points, scores.get()) &&
      (!cells || (call.index_output_dtype(*cells, last_cell, "cells") &&
                  place_list(call, *cells, count, "cells"))) &&
      (!center_cell || place_scalar(call, *center_cell, last_cell, "center_cell"))) {
    shape_keypoints(count, *points, scores.get());
    if (cells) set_length(*cells, count);
    const std::ptrdiff_t person = decoder.run(geometry, *points, scores.get(), cells.get());
    if (center_cell) write_scalar(*center_cell, person);
  }
  return call.finish();
}

std::array<Shape, 4> movenet_shape(const TensorView& center, const TensorView& maps,
                                   const TensorView& regressions, const TensorView& offsets,
                                   Quantization center_quantization, Quantization quantization,
                                   Quantization regressions_quantization,
                                   Quantization offsets_quantization,
                                   const ImageGeometry& geometry) {
  Query query;
  MovenetDecoder decoder;
  decoder.plan(query.call(), center, center_quantization, maps, quantization, regressions,
               regressions_quantization, offsets, offsets_quantization, geometry);
  const Shape list = query.answer(list_of(decoder.keypoints()));
  return {query.answer(Shape{decoder.keypoints(), 2}), list, list, query.answer(Shape())};
}

ScratchSize movenet_scratch(const TensorView& center, const TensorView& maps,
                            const TensorView& regressions, const TensorView& offsets,
                            Quantization center_quantization, Quantization quantization,
                            Quantization regressions_quantization,
                            Quantization offsets_quantization, const ImageGeometry& geometry) {
  // Going through the four shapes would take twice the stack.
  Query query;
  MovenetDecoder().plan(query.call(), center, center_quantization, maps, quantization, regressions,
                        regressions_quantization, offsets, offsets_quantization, geometry);
  return query.answer(ScratchSize());
}

}  // namespace pluck
