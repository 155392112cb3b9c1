// SPDX-License-Identifier: Apache-2.0
// What the loops over a frame's rows share: where its bytes are, and the fixed-point arithmetic.
//
// The loops run along the frame's rows whatever the turn, which only changes the result's steps.
// A *sample* is a pixel, or a Bayer cell. A *level* is a colour's value in [0, 255].
//
// Every path rounds alike, and so gives the same bytes. The bilinear filter rounds a blend along a
// row to 1/128 of a level, likewise a blend of two of those, and that to a level. The area filter
// drops the low 8 bits of a row's first product and of its sum, sums the rows, and scales the total
// to 1/128 of a level.
#pragma once

#include "platform/compiler.h"

namespace pluck::detail {

inline constexpr int kSublevelBits = 7;
inline constexpr int kAreaDropBits = 8;
inline constexpr int kBlendBits = 14;
inline constexpr int kFullWeight = 1 << kBlendBits;
// The area filter's scaled total has this many bits below a level. Its two roundings, in one.
inline constexpr int kMeanBits = 31 + kSublevelBits;
inline constexpr std::uint64_t kMeanHalves = (1ULL << 30) + (1ULL << (kMeanBits - 1));

// Red, green and blue in a gray, in 1/2^15.
inline constexpr int kGrayBits = 15;
inline constexpr int kGrayWeights[3] = {9798, 19235, 3735};

// The gains of Y above black, and of U and V about 128, in 1/2^11.
inline constexpr int kYuvBits = 11;
struct YuvMatrix {
  std::int16_t black, y, red_v, green_u, green_v, blue_u;
};

// The first sample of a row, by two of its bytes. `FrameBytes::apart` leads to the others:
//
//     format   first   second   apart
//     gray     it
//     RGB      red              red to green, and green to blue
//     RGB565   high             high to low
//     YUV      Y       U        U to V
//     Bayer    red     blue     red to the green beside it, and the other green to blue
struct FrameLine {
  const Byte* first;
  const Byte* second;
};

struct FrameBytes {
  PLUCK_ALWAYS_INLINE FrameLine line(std::ptrdiff_t y) const {
    return {top.first + y * row_steps[0], top.second + (y >> chroma_row_bits) * row_steps[1]};
  }

  FrameLine top;
  std::ptrdiff_t row_steps[2];
  // From one sample to the next, or for chroma one pair of them.
  std::ptrdiff_t steps[2];
  std::ptrdiff_t apart;
  int chroma_row_bits;
  YuvMatrix matrix;
  // If the rows are contiguous: their length, and where in them the two bytes are. Else 0.
  int packed_row_bytes;
  int origins[2];
};

// The levels of a sample's red, green and blue, or thrice its gray, from the lowest byte up.
using PixelRead = std::uint32_t (*)(const FrameBytes& frame, FrameLine line, std::ptrdiff_t at);

}  // namespace pluck::detail
