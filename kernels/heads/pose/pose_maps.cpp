// SPDX-License-Identifier: Apache-2.0
#include "kernels/heads/pose/pose_maps.h"

#include "kernels/common/checks/attribute_checks.h"

namespace pluck::detail {
namespace {

// One copy for up to four inputs.
PLUCK_NOINLINE bool read_maps(Call& call, const TensorView& view, Quantization quantization,
                              const InputNames& names, Scores& input) {
  return input.read(call, view, 3, names.tensor, quantization, names.scale, names.zero_point);
}

}  // namespace

bool read_heatmaps(Call& call, const TensorView& view, Quantization quantization, Scores& maps) {
  return read_maps(call, view, quantization, {"maps", "scale", "zero_point"}, maps) &&
         check_at_least(call, lesser(maps.axis[0].size, maps.axis[1].size), 1, "maps") &&
         call.size_at_most(maps.axis[0].size, UINT16_MAX, "maps", view.rank() - 3) &&
         call.size_at_most(maps.axis[1].size, UINT16_MAX, "maps", view.rank() - 2) &&
         call.size_at_most(maps.axis[2].size, INT32_MAX / 2, "maps", view.rank() - 1);
}

bool read_beside(Call& call, const Scores& maps, const TensorView& view, Quantization quantization,
                 std::ptrdiff_t channels, const InputNames& names, Scores& input) {
  return read_maps(call, view, quantization, names, input) &&
         call.same_size(input.axis[0].size, maps.axis[0].size, names.tensor, view.rank() - 3) &&
         call.same_size(input.axis[1].size, maps.axis[1].size, names.tensor, view.rank() - 2) &&
         call.same_size(input.axis[2].size, channels, names.tensor, view.rank() - 1);
}

bool place_keypoints(Call& call, std::ptrdiff_t count, const Tensor& points, const Tensor* scores) {
  return call.output_dtype(points, exactly(Dtype::f32), "points") &&
         call.place(points, table_of(count, 2), "points") &&
         (scores == nullptr || (call.output_dtype(*scores, exactly(Dtype::f32), "scores") &&
                                place_list(call, *scores, count, "scores")));
}

void shape_keypoints(std::ptrdiff_t count, Tensor& points, Tensor* scores) {
  set_shape(points, table_of(count, 2));
  if (scores != nullptr) set_length(*scores, count);
}

ImagePoint cell_size(const Scores& maps, const ImageGeometry& geometry) {
  if (geometry.model_width == 0) return {1, 1};
  return {to_float(geometry.model_width) / to_float(maps.axis[1].size),
          to_float(geometry.model_height) / to_float(maps.axis[0].size)};
}

}  // namespace pluck::detail
