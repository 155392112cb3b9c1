// SPDX-License-Identifier: Apache-2.0
// What the heads that give keypoints in frame pixels share.
#pragma once

#include "kernels/heads/outputs.h"
#include "kernels/heads/scores.h"
#include "kernels/spatial/camera/coordinate_map.h"

namespace pluck::detail {

// Checks and takes the heatmaps [H, W, K].
bool read_heatmaps(Call& call, const TensorView& view, Quantization quantization, Scores& maps);

struct InputNames {
  Name tensor;
  Name scale;
  Name zero_point;
};

// Checks and takes an input with the cells of `maps`, and so many `channels`.
bool read_beside(Call& call, const Scores& maps, const TensorView& view, Quantization quantization,
                 std::ptrdiff_t channels, const InputNames& names, Scores& input);

// Checks the outputs for `count` keypoints.
bool place_keypoints(Call& call, std::ptrdiff_t count, const Tensor& points, const Tensor* scores);
void shape_keypoints(std::ptrdiff_t count, Tensor& points, Tensor* scores);

// The model's pixels from one cell to the next, along each axis.
ImagePoint cell_size(const Scores& maps, const ImageGeometry& geometry);

// A channel of cell (x, y), dequantized.
inline float value_at(const Scores& input, std::ptrdiff_t x, std::ptrdiff_t y,
                      std::ptrdiff_t channel) {
  return input.value(input.at(y, x) + channel * input.axis[2].step);
}

}  // namespace pluck::detail
