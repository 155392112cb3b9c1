// SPDX-License-Identifier: Apache-2.0
// What a `PixelFormat` points to: the layout of its bytes, and its loops.
#pragma once

#include <pluck/camera.h>

#include "kernels/spatial/camera/loops/pixel_rows.h"
#include "kernels/spatial/camera/loops/resample_task.h"

namespace pluck::detail {

enum class PixelKind : std::uint8_t { bytes, halves, yuv_pairs, yuv_planes, bayer };

// What a loop for contiguous rows writes.
enum class PixelResult : std::uint8_t { levels, bytes, floats };

// The loops of a filter, for three channels and for one.
struct FilterLoops {
  PixelLoop pixels[2];
  PixelRead reads[2];
  // For each `PixelResult`. Null unless the build has them.
  PixelLoop packed_pixels[2][3];
  ResampleLoop lines[2];
};

}  // namespace pluck::detail

struct pluck_detail_pixel_reader {
  using Kind = pluck::detail::PixelKind;

  bool is_yuv() const { return kind == Kind::yuv_pairs || kind == Kind::yuv_planes; }
  int cell_bits() const { return kind == Kind::bayer ? 1 : 0; }
  // A frame's width, and its rows, come in multiples of these.
  int column_multiple() const { return kind >= Kind::yuv_pairs ? 2 : 1; }
  int row_multiple() const { return kind >= Kind::yuv_planes ? 2 : 1; }

  // One for each `FrameFilter`.
  const pluck::detail::FilterLoops* loops;
  Kind kind;
  std::uint8_t pixel_bytes;
  // In contiguous rows: the bytes of a `FrameLine`, and `FrameBytes::apart`.
  std::uint8_t origins[2];
  std::int8_t apart;
  // Which row of a Bayer cell has its red.
  std::uint8_t red_row;
};

namespace pluck::detail {

using PixelReader = pluck_detail_pixel_reader;

}  // namespace pluck::detail
