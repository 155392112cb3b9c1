// SPDX-License-Identifier: Apache-2.0
/// @file
/// The pixel formats of camera frames, for C.
///
/// `<pluck/pixel_format.h>` describes each format. A program links the code of only those formats
/// that it names.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

struct pluck_detail_pixel_reader;
/// One of the `PLUCK_PIXEL_FORMAT_` constants. Kernels reject a null format.
typedef const struct pluck_detail_pixel_reader* pluck_pixel_format;

#define PLUCK_PIXEL_FORMAT_GRAY (&pluck_detail_gray_reader)
#define PLUCK_PIXEL_FORMAT_RGB (&pluck_detail_rgb_reader)
#define PLUCK_PIXEL_FORMAT_BGR (&pluck_detail_bgr_reader)
#define PLUCK_PIXEL_FORMAT_RGBA (&pluck_detail_rgba_reader)
#define PLUCK_PIXEL_FORMAT_BGRA (&pluck_detail_bgra_reader)
#define PLUCK_PIXEL_FORMAT_RGB565 (&pluck_detail_rgb565_reader)
#define PLUCK_PIXEL_FORMAT_RGB565_BE (&pluck_detail_rgb565_be_reader)
#define PLUCK_PIXEL_FORMAT_YUYV (&pluck_detail_yuyv_reader)
#define PLUCK_PIXEL_FORMAT_UYVY (&pluck_detail_uyvy_reader)
#define PLUCK_PIXEL_FORMAT_NV12 (&pluck_detail_nv12_reader)
#define PLUCK_PIXEL_FORMAT_NV21 (&pluck_detail_nv21_reader)
#define PLUCK_PIXEL_FORMAT_BAYER_RGGB (&pluck_detail_bayer_rggb_reader)
#define PLUCK_PIXEL_FORMAT_BAYER_BGGR (&pluck_detail_bayer_bggr_reader)
#define PLUCK_PIXEL_FORMAT_BAYER_GRBG (&pluck_detail_bayer_grbg_reader)
#define PLUCK_PIXEL_FORMAT_BAYER_GBRG (&pluck_detail_bayer_gbrg_reader)

// Internal.
extern const struct pluck_detail_pixel_reader pluck_detail_gray_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_rgb_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_bgr_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_rgba_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_bgra_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_rgb565_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_rgb565_be_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_yuyv_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_uyvy_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_nv12_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_nv21_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_bayer_rggb_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_bayer_bggr_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_bayer_grbg_reader;
extern const struct pluck_detail_pixel_reader pluck_detail_bayer_gbrg_reader;

#ifdef __cplusplus
}
#endif
