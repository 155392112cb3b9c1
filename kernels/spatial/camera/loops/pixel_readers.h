// SPDX-License-Identifier: Apache-2.0
// The colour of one sample, for each kind of format.
//
// A reader is made from a frame, and its steps and `apart`, which may so be constants. It has
// `rgb(line, at, more)` for the sample at `at + more`, and if the format holds a gray, `luma`
// likewise. The two parts of the position are kept apart so that a constant `more` becomes the
// offset of a load.
#pragma once

#include "kernels/spatial/camera/loops/frame_row.h"
#include "kernels/spatial/camera/loops/weighted_pair.h"

namespace pluck::detail {

template <int kChannels>
struct PixelLevels {
  std::uint32_t of[std::size_t{kChannels}];
};

struct BytePixels {
  static constexpr bool kHasLuma = false;
  static constexpr bool kHasPairs = false;
  static constexpr bool kSharesChroma = false;
  // Whether a colour is a byte of the frame, or the mean of two.
  static constexpr bool kHasColorBytes = false;
  BytePixels(const FrameBytes& /*frame*/, const std::ptrdiff_t (&/*steps*/)[2],
             std::ptrdiff_t bytes)
      : apart(bytes) {}

  PLUCK_ALWAYS_INLINE static const Byte* address(const Byte* line, std::ptrdiff_t at) {
    if (__builtin_constant_p(at)) return line + at;
    line += at;
    keep_in_register(line);
    return line;
  }

  std::ptrdiff_t apart;
};

struct GrayPixels : BytePixels {
  static constexpr bool kHasColorBytes = true;
  static constexpr bool kHasLuma = true;
  using BytePixels::BytePixels;

  PLUCK_ALWAYS_INLINE static std::uint32_t luma(FrameLine line, std::ptrdiff_t at,
                                                std::ptrdiff_t more) {
    return (line.first + more)[at];
  }
  PLUCK_ALWAYS_INLINE static PixelLevels<3> rgb(FrameLine line, std::ptrdiff_t at,
                                                std::ptrdiff_t more) {
    const std::uint32_t level = luma(line, at, more);
    return {{level, level, level}};
  }
};

struct RgbPixels : BytePixels {
  static constexpr bool kHasColorBytes = true;
  using BytePixels::BytePixels;

  PLUCK_ALWAYS_INLINE PixelLevels<3> rgb(FrameLine line, std::ptrdiff_t at,
                                         std::ptrdiff_t more) const {
    const Byte* const red = address(line.first, at) + more;
    return {{red[0], red[apart], red[2 * apart]}};
  }
};

// If `kIsAligned`, each pixel is an aligned half.
template <bool kIsAligned>
struct Rgb565Pixels : BytePixels {
  static constexpr bool kHasPairs = true;
  using BytePixels::BytePixels;

  PLUCK_ALWAYS_INLINE std::uint32_t bits(FrameLine line, std::ptrdiff_t at,
                                         std::ptrdiff_t more) const {
    if constexpr (kIsAligned) {
      const auto stored =
          load<std::uint16_t>(line.first + lesser<std::ptrdiff_t>(apart, 0) + at + more);
      return apart < 0 ? stored : __builtin_bswap16(stored);
    }
    const Byte* const high = address(line.first, at) + more;
    return std::uint32_t{high[0]} << 8 | high[apart];
  }

  PLUCK_ALWAYS_INLINE PixelLevels<3> rgb(FrameLine line, std::ptrdiff_t at,
                                         std::ptrdiff_t more) const {
    const std::uint32_t pixel = bits(line, at, more);
    return {{(pixel >> 11) * 33 >> 2, (pixel >> 5 & 63) * 65 >> 4, (pixel & 31) * 33 >> 2}};
  }

  // Two samples at once, one in each half of a word.
  PLUCK_ALWAYS_INLINE PixelLevels<3> rgb_pairs(FrameLine line, std::ptrdiff_t at,
                                               std::ptrdiff_t next) const {
    const std::uint32_t pair = bits(line, at, 0) | bits(line, at, next) << 16;
    const std::uint32_t red = pair & 0xF800F800;
    const std::uint32_t green = pair >> 3 & 0x00FC00FC;
    const std::uint32_t blue = pair & 0x001F001F;
    return {{even_bytes<8>(red | red >> 5), even_bytes<0>(green | green >> 6),
             even_bytes<0>(blue * 33 >> 2)}};
  }
};

struct YuvPixels : BytePixels {
  static constexpr bool kHasLuma = true;
  static constexpr bool kSharesChroma = true;
  YuvPixels(const FrameBytes& frame, const std::ptrdiff_t (&steps)[2], std::ptrdiff_t bytes)
      : BytePixels(frame, steps, bytes),
        luma_step(steps[0]),
        chroma_step(steps[1]),
        matrix(frame.matrix) {}

  PLUCK_ALWAYS_INLINE static std::uint32_t level_of(int scaled) {
    return static_cast<std::uint32_t>(lesser(greater(scaled >> kYuvBits, 0), 255));
  }
  PLUCK_ALWAYS_INLINE int scaled_luma(FrameLine line, std::ptrdiff_t x) const {
    return greater(line.first[x * luma_step] - matrix.black, 0) * matrix.y + (1 << (kYuvBits - 1));
  }

  PLUCK_ALWAYS_INLINE std::uint32_t luma(FrameLine line, std::ptrdiff_t x,
                                         std::ptrdiff_t more) const {
    return level_of(scaled_luma(line, x + more));
  }
  PLUCK_ALWAYS_INLINE PixelLevels<3> rgb(FrameLine line, std::ptrdiff_t x,
                                         std::ptrdiff_t more) const {
    const Byte* const chroma = line.second + ((x + more) >> 1) * chroma_step;
    const int u = chroma[0] - 128;
    const int v = chroma[apart] - 128;
    const int y = scaled_luma(line, x + more);
    return {{level_of(y + v * matrix.red_v), level_of(y + u * matrix.green_u + v * matrix.green_v),
             level_of(y + u * matrix.blue_u)}};
  }

  std::ptrdiff_t luma_step;
  std::ptrdiff_t chroma_step;
  YuvMatrix matrix;
};

struct BayerPixels : BytePixels {
  static constexpr bool kHasColorBytes = true;
  BayerPixels(const FrameBytes& frame, const std::ptrdiff_t (&steps)[2], std::ptrdiff_t bytes)
      : BytePixels(frame, steps, bytes),
        to_blue(frame.top.second - frame.top.first),
        to_green(to_blue - bytes) {}

  PLUCK_ALWAYS_INLINE PixelLevels<3> rgb(FrameLine line, std::ptrdiff_t at,
                                         std::ptrdiff_t more) const {
    const Byte* const red = address(address(line.first, at), more);
    return {{red[0], (red[apart] + red[to_green] + 1U) / 2, red[to_blue]}};
  }

  // From red to the two in the cell's other row.
  std::ptrdiff_t to_blue;
  std::ptrdiff_t to_green;
};

template <int kChannels, class Reader>
PLUCK_ALWAYS_INLINE PixelLevels<kChannels> read_pixel(const Reader& reader, FrameLine line,
                                                      std::ptrdiff_t at, std::ptrdiff_t more = 0) {
  if constexpr (kChannels == 3) {
    return reader.rgb(line, at, more);
  } else if constexpr (Reader::kHasLuma) {
    return {{reader.luma(line, at, more)}};
  } else {
    const auto [red, green, blue] = reader.rgb(line, at, more).of;
    return {{(red * kGrayWeights[0] + green * kGrayWeights[1] + blue * kGrayWeights[2] +
              (1U << (kGrayBits - 1))) >>
             kGrayBits}};
  }
}

// A `PixelRead`.
template <class Pixels, int kChannels>
std::uint32_t read_colors(const FrameBytes& frame, FrameLine line, std::ptrdiff_t at) {
  const auto levels = read_pixel<kChannels>(Pixels(frame, frame.steps, frame.apart), line, at);
  if constexpr (kChannels == 1) return levels.of[0] * 0x010101;
  if constexpr (kChannels == 3) return levels.of[0] | levels.of[1] << 8 | levels.of[2] << 16;
}

}  // namespace pluck::detail
