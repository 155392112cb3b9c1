// The ways in which a camera's frame stores its pixels.
#pragma once

#include <pluck/c/pixel_format.h>

namespace pluck {

/// One of the constants below. It is no enum, so that a program links only those that it names.
struct PixelFormat {
  /// One byte.
  static const PixelFormat gray;
  /// Three or four bytes, in the order of the name. Alpha is ignored.
  static const PixelFormat rgb;
  static const PixelFormat bgr;
  static const PixelFormat rgba;
  static const PixelFormat bgra;
  /// Two bytes, the low one first, with red in the top 5 bits. Each colour is widened by repeating
  /// its top bits.
  static const PixelFormat rgb565;
  /// Likewise, with the high byte first.
  static const PixelFormat rgb565_be;
  /// Two bytes: Y, and in turns U and V, which two pixels share. The width is even.
  static const PixelFormat yuyv;
  /// Likewise, with Y second.
  static const PixelFormat uyvy;
  /// A plane of Y, and then one with a pair (U, V) for each 2x2 pixels. Both sizes are even.
  static const PixelFormat nv12;
  /// Likewise, with (V, U).
  static const PixelFormat nv21;
  /// One byte, with the colours of a 2x2 cell in the order of the name. Each cell is binned to one
  /// pixel, with the mean of its greens, before the resize. Both sizes are even.
  static const PixelFormat bayer_rggb;
  static const PixelFormat bayer_bggr;
  static const PixelFormat bayer_grbg;
  static const PixelFormat bayer_gbrg;

  friend constexpr bool operator==(PixelFormat a, PixelFormat b) { return a.reader == b.reader; }
  friend constexpr bool operator!=(PixelFormat a, PixelFormat b) { return !(a == b); }

  /// The same format in C. Kernels refuse a null one.
  pluck_pixel_format reader = nullptr;
};

inline constexpr PixelFormat PixelFormat::gray{PLUCK_PIXEL_FORMAT_GRAY};
inline constexpr PixelFormat PixelFormat::rgb{PLUCK_PIXEL_FORMAT_RGB};
inline constexpr PixelFormat PixelFormat::bgr{PLUCK_PIXEL_FORMAT_BGR};
inline constexpr PixelFormat PixelFormat::rgba{PLUCK_PIXEL_FORMAT_RGBA};
inline constexpr PixelFormat PixelFormat::bgra{PLUCK_PIXEL_FORMAT_BGRA};
inline constexpr PixelFormat PixelFormat::rgb565{PLUCK_PIXEL_FORMAT_RGB565};
inline constexpr PixelFormat PixelFormat::rgb565_be{PLUCK_PIXEL_FORMAT_RGB565_BE};
inline constexpr PixelFormat PixelFormat::yuyv{PLUCK_PIXEL_FORMAT_YUYV};
inline constexpr PixelFormat PixelFormat::uyvy{PLUCK_PIXEL_FORMAT_UYVY};
inline constexpr PixelFormat PixelFormat::nv12{PLUCK_PIXEL_FORMAT_NV12};
inline constexpr PixelFormat PixelFormat::nv21{PLUCK_PIXEL_FORMAT_NV21};
inline constexpr PixelFormat PixelFormat::bayer_rggb{PLUCK_PIXEL_FORMAT_BAYER_RGGB};
inline constexpr PixelFormat PixelFormat::bayer_bggr{PLUCK_PIXEL_FORMAT_BAYER_BGGR};
inline constexpr PixelFormat PixelFormat::bayer_grbg{PLUCK_PIXEL_FORMAT_BAYER_GRBG};
inline constexpr PixelFormat PixelFormat::bayer_gbrg{PLUCK_PIXEL_FORMAT_BAYER_GBRG};

}  // namespace pluck
