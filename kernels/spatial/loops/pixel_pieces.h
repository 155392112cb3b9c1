// SPDX-License-Identifier: Apache-2.0
// The micro-kernels of nearest-neighbour resizing. Each moves a fixed number of bytes of every
// pixel.
#pragma once

#include "kernels/spatial/loops/image_loop.h"

namespace pluck::detail {

// `count` pixels of a result's row, and the offsets of their sources in the data's.
struct PickedRow {
  const Byte* from;
  Byte* to;
  const std::ptrdiff_t* offsets;
  std::ptrdiff_t count;
  std::ptrdiff_t to_step;
  // Over the pieces of a pixel.
  ImageLoop pieces;
  std::ptrdiff_t piece_bytes;
};

// Each turn copies a piece to a square of four pixels.
struct DoubledBlock : ImageBlock {
  // Within a square.
  std::ptrdiff_t column_step;
  std::ptrdiff_t row_step;
  std::ptrdiff_t piece_bytes;
};

using DoubleLoop = void (*)(const DoubledBlock& block);

struct PixelPiece {
  std::uint8_t bytes;
  std::uint8_t alignment;
  void (*pick)(const PickedRow& row);
  // Null in the size-optimized build.
  DoubleLoop make_squares;
};

// The largest piece of at most `bytes`. `address_bits` is the OR of all addresses and steps.
PixelPiece largest_piece(std::ptrdiff_t bytes, std::uintptr_t address_bits);

// For pixels that are one piece, of any size.
void pick_long_pixels(const PickedRow& row);

// For an inner loop along a row of `columns` packed elements of `width` bytes. Null if vectors do
// not suit it.
DoubleLoop zip_loop(std::ptrdiff_t width, std::ptrdiff_t columns);

}  // namespace pluck::detail
