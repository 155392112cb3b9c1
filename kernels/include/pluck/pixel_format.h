// SPDX-License-Identifier: Apache-2.0
/// @file
/// The pixel formats of camera frames.
#pragma once

#include <pluck/c/pixel_format.h>

namespace pluck {

/// A pixel format. Use one of the constants that it declares. It is not an enum, so that a program
/// links the code of only those formats that it names.
struct PixelFormat {
  /// One byte per pixel.
  static const PixelFormat gray;
  /// Three bytes per pixel: red, green, blue.
  static const PixelFormat rgb;
  /// Three bytes per pixel: blue, green, red.
  static const PixelFormat bgr;
  /// Four bytes per pixel: red, green, blue, alpha. Alpha is ignored.
  static const PixelFormat rgba;
  /// Four bytes per pixel: blue, green, red, alpha. Alpha is ignored.
  static const PixelFormat bgra;
  /// 16 bits per pixel, little-endian, with red in the top 5 bits. Each color is widened to 8 bits
  /// by repeating its top bits.
  static const PixelFormat rgb565;
  /// The same as `rgb565`, but big-endian.
  static const PixelFormat rgb565_be;
  /// YUV 4:2:2, with the bytes Y, U, Y, V for each pair of pixels. The width must be even.
  static const PixelFormat yuyv;
  /// YUV 4:2:2, with the bytes U, Y, V, Y for each pair of pixels. The width must be even.
  static const PixelFormat uyvy;
  /// YUV 4:2:0: a plane of Y, followed by a plane with one (U, V) pair for each 2x2 pixels. The
  /// width and height must be even.
  static const PixelFormat nv12;
  /// The same as `nv12`, but with (V, U) pairs.
  static const PixelFormat nv21;
  /// Raw 8-bit Bayer data, in which each 2x2 cell holds red, green, green, blue. Before resizing,
  /// each cell is binned to one pixel, using the mean of its two greens. The width and height must
  /// be even.
  static const PixelFormat bayer_rggb;
  /// The same as `bayer_rggb`, but in the order blue, green, green, red.
  static const PixelFormat bayer_bggr;
  /// The same as `bayer_rggb`, but in the order green, red, blue, green.
  static const PixelFormat bayer_grbg;
  /// The same as `bayer_rggb`, but in the order green, blue, red, green.
  static const PixelFormat bayer_gbrg;

  friend constexpr bool operator==(PixelFormat a, PixelFormat b) { return a.reader == b.reader; }
  friend constexpr bool operator!=(PixelFormat a, PixelFormat b) { return !(a == b); }

  /// The same format as a value of the C interface. Kernels reject a null one.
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
