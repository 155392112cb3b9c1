// SPDX-License-Identifier: Apache-2.0
// The tensors that hold a frame: their shapes, and where their bytes are.
#pragma once

#include "kernels/spatial/camera/frame_plan.h"

namespace pluck::detail {

struct FramePlanes {
  // Checks that they suit the format and the geometry, and hold the rows that the plan needs.
  bool check(Call& call, const FramePlan& plan, const ImageGeometry& geometry, int frame_row) const;
  // They have passed the check, and the plan has a picture.
  FrameBytes bytes(const PixelReader& reader, int width, YuvEncoding encoding) const;

  const TensorView& frame;
  // Null if there is none, or if it follows the luma in `frame`.
  const TensorView* chroma;
};

}  // namespace pluck::detail
