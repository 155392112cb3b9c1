// SPDX-License-Identifier: Apache-2.0
// What a frame's format, geometry and options come to, before any tensor is seen.
#pragma once

#include "kernels/spatial/camera/frame_axis.h"
#include "kernels/spatial/camera/pixel_reader.h"

namespace pluck::detail {

struct FramePlan {
  // Checks all but the normalization.
  bool make(Call& call, PixelFormat format, const ImageGeometry& geometry,
            const FrameOptions& options);

  // Whether the band shows any of the frame.
  bool has_picture() const { return across.picture().count != 0 && down.picture().count != 0; }
  // The frame's rows that it is made from, counted from the first that is given.
  PixelRange rows_needed() const;
  // From the area filter's total to 1/128 of a level, in 1/2^31.
  std::uint32_t reciprocal() const;
  const FilterLoops& loops() const { return reader->loops[static_cast<int>(filter)]; }

  const PixelReader* reader;
  // The filter that was asked for, or a cheaper one with the same weights.
  FrameFilter filter;
  int channels;
  // Along the frame's rows, and along its columns.
  FrameAxis across;
  FrameAxis down;
  // The result's width and height.
  int sizes[2];
  // Whether the frame's rows become the result's columns.
  bool is_transposed;
};

}  // namespace pluck::detail
