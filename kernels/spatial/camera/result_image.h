// SPDX-License-Identifier: Apache-2.0
// The result as an image: its padding, and the picture within that.
#pragma once

#include "kernels/spatial/camera/frame_plan.h"
#include "kernels/spatial/camera/level_map.h"

namespace pluck::detail {

struct ResultImage {
  // Its first channel's first element, and the bytes to the next along x, y and the channels.
  Byte* data;
  std::ptrdiff_t steps[2];
  std::ptrdiff_t channel_step;
};

ResultImage image_of(const Tensor& out, bool channels_first);

// Sets all that is outside the plan's picture to the element for `level`.
void fill_padding(Isa isa, const FramePlan& plan, const ResultImage& image, const LevelMap& map,
                  int level);

// The picture alone. Its rows are those of the frame, in the frame's order.
ResultImage picture_of(const FramePlan& plan, const ResultImage& image);

}  // namespace pluck::detail
