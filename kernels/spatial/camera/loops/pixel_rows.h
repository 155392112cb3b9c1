// SPDX-License-Identifier: Apache-2.0
// Rows of results, a pixel at a time: for cores without gathers, and for any strides.
#pragma once

#include "kernels/spatial/camera/loops/tap_walk.h"

namespace pluck::detail {

struct FrameColumn {
  // The first sample's number times `PixelRows::unit`. With wide registers the loop multiplies,
  // since the product may not fit.
  std::int32_t at;
  // Those of weighted_pair.h, or the first sample's for the area filter.
  std::uint32_t weights;
};

constexpr std::uint32_t pair_of_weights(int second) {
  return static_cast<std::uint32_t>(second << 16 | (kFullWeight - second));
}

struct PixelRows {
  const FrameBytes* frame;
  // Only for `shared_pixels`.
  PixelRead read;
  FrameFilter filter;
  // At least one.
  const FrameColumn* columns;
  const FrameColumn* end;
  // What a sample adds to a position in its row: its bytes, or for YUV 1. `next` is that too, but 0
  // if there is only one sample.
  std::ptrdiff_t unit;
  std::ptrdiff_t next;
  // For the area filter.
  AreaWeights across;
  std::uint32_t reciprocal;

  // The steps of the result, from red to green for its channels, or 0 for a gray.
  std::ptrdiff_t pixel_step;
  std::ptrdiff_t channel_step;
  std::ptrdiff_t row_step;
  // The element for each level of red, green and blue. `AsLevels` adds `flip` instead.
  const Byte* tables[3];
  bool has_floats;
  std::uint8_t flip;
};

// Writes `count` rows, at least one, from the first's red or gray at `to`.
using PixelLoop = void (*)(const PixelRows& rows, TapWalk& down, int count, Byte* to);

}  // namespace pluck::detail
