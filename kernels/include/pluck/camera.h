// SPDX-License-Identifier: Apache-2.0
/// @file
/// Converts a camera frame to a model's input tensor, in one pass and without an intermediate
/// image.
///
/// Here, a "level" is the 8-bit value, from 0 to 255, of one color channel of a pixel. A "band" is
/// a range of rows and columns of the model's input. Filling the input band by band means that the
/// whole frame never has to be in RAM.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/geometry.h>
#include <pluck/pixel_format.h>
#include <pluck/quantize.h>

#include <cstdint>

namespace pluck {

/// The filter that resizes the frame.
enum class FrameFilter : std::uint8_t {
  bilinear,  ///< Interpolates between four pixels, like OpenCV's INTER_LINEAR.
  nearest,   ///< Takes the nearest pixel, like OpenCV's INTER_NEAREST_EXACT.
  area,  ///< Averages the area that each output pixel covers, like OpenCV's INTER_AREA. Each side
         ///< must shrink by a factor of less than 32,768.
};

/// The color channels of the model's input.
enum class InputColors : std::uint8_t {
  rgb,   ///< Three channels: red, green, blue.
  bgr,   ///< Three channels: blue, green, red.
  gray,  ///< One channel: 0.299 R + 0.587 G + 0.114 B. For YUV, it is Y scaled to the full range.
};

/// The standard that defines the colors of a YUV frame. Y runs from 0 to 255 in the full-range
/// encodings, and from 16 to 235 in the others.
enum class YuvEncoding : std::uint8_t { bt601, bt601_full, bt709, bt709_full };

/// Options for `frame_to_tensor_out` and `planes_to_tensor_out`. A level x in output channel i is
/// normalized to `(x - mean_i) / deviation_i`, which by default is in [0, 1].
struct FrameOptions {
  /// The filter that resizes the frame.
  FrameFilter filter = FrameFilter::bilinear;
  /// The color channels of the result.
  InputColors colors = InputColors::rgb;
  /// If true, the result is [C, H, W] instead of [H, W, C].
  bool channels_first = false;
  /// The encoding of a YUV frame.
  YuvEncoding yuv = YuvEncoding::bt601;
  /// The level, in [0, 255], of the model input pixels that the frame does not cover.
  int padding = 0;
  /// The mean of output channel 0, in levels. All means must be finite.
  float mean_0 = 0;
  /// The mean of output channel 1.
  float mean_1 = 0;
  /// The mean of output channel 2.
  float mean_2 = 0;
  /// The standard deviation of output channel 0, in levels. All deviations must be positive, finite
  /// and not subnormal.
  float deviation_0 = 255;
  /// The standard deviation of output channel 1.
  float deviation_1 = 255;
  /// The standard deviation of output channel 2.
  float deviation_2 = 255;
  /// The first row of the model's input that the call produces.
  int first_row = 0;
  /// The number of rows to produce. 0 means all rows from `first_row` on.
  int row_count = 0;
  /// The first column of the model's input that the call produces.
  int first_column = 0;
  /// The number of columns to produce. 0 means all columns from `first_column` on.
  int column_count = 0;
  /// If you pass only some rows of the frame, the number of the first one. For NV12, NV21 and Bayer
  /// frames, both this and the number of rows passed must be even.
  int frame_row = 0;

  constexpr FrameOptions& set_filter(FrameFilter value) {
    filter = value;
    return *this;
  }
  constexpr FrameOptions& set_colors(InputColors value) {
    colors = value;
    return *this;
  }
  constexpr FrameOptions& set_channels_first(bool value) {
    channels_first = value;
    return *this;
  }
  constexpr FrameOptions& set_yuv(YuvEncoding value) {
    yuv = value;
    return *this;
  }
  constexpr FrameOptions& set_padding(int value) {
    padding = value;
    return *this;
  }
  /// Sets the mean of each channel.
  constexpr FrameOptions& set_mean(float first, float second, float third) {
    mean_0 = first;
    mean_1 = second;
    mean_2 = third;
    return *this;
  }
  /// Sets the same mean for all channels.
  constexpr FrameOptions& set_mean(float all) { return set_mean(all, all, all); }
  /// Sets the standard deviation of each channel.
  constexpr FrameOptions& set_deviation(float first, float second, float third) {
    deviation_0 = first;
    deviation_1 = second;
    deviation_2 = third;
    return *this;
  }
  /// Sets the same standard deviation for all channels.
  constexpr FrameOptions& set_deviation(float all) { return set_deviation(all, all, all); }
  /// Sets `first_row` and `row_count`.
  constexpr FrameOptions& set_rows(int first, int count) {
    first_row = first;
    row_count = count;
    return *this;
  }
  /// Sets `first_column` and `column_count`.
  constexpr FrameOptions& set_columns(int first, int count) {
    first_column = first;
    column_count = count;
    return *this;
  }
  constexpr FrameOptions& set_frame_row(int value) {
    frame_row = value;
    return *this;
  }
};

/// Converts a camera frame to a model's input. It converts the colors, crops, rotates and resizes
/// the frame to 8-bit levels, and then normalizes and quantizes them.
///
/// `frame` is u8 with shape [rows, bytes per row] or [rows, width, bytes per pixel]. For a format
/// with two bytes per pixel, it may also be u16 with shape [rows, width]. It needs to hold only the
/// rows that `frame_rows_needed` returns. For NV12 and NV21, these are followed by half as many
/// rows of chroma.
///
/// `out` is f32, i8 or u8, with shape [H, W, C] or [C, H, W]. If its shape is fixed, it may also
/// have a batch axis of size 1. An integer result is within 0.51 quantization steps of the
/// normalized level, and saturates. Every normalized level must be within 2^30 steps of 0.
///
/// Scratch memory is proportional to the width of the result, or to its height after one or three
/// quarter turns. Each thread needs that much.
Error frame_to_tensor_out(KernelContext& ctx, const TensorView& frame, PixelFormat format,
                          const ImageGeometry& geometry, Quantization quantization, Output out,
                          const FrameOptions& options = {});
Shape frame_to_tensor_shape(const TensorView& frame, PixelFormat format,
                            const ImageGeometry& geometry, Quantization quantization,
                            const FrameOptions& options = {});
ScratchSize frame_to_tensor_scratch(const TensorView& frame, PixelFormat format,
                                    const ImageGeometry& geometry, Quantization quantization,
                                    const FrameOptions& options = {});

/// Does the same as `frame_to_tensor_out` for an NV12 or NV21 frame whose two planes are in
/// separate buffers. `chroma` has half as many rows as `luma`, and is shaped like a frame of half
/// the width with two bytes per pixel.
Error planes_to_tensor_out(KernelContext& ctx, const TensorView& luma, const TensorView& chroma,
                           PixelFormat format, const ImageGeometry& geometry,
                           Quantization quantization, Output out, const FrameOptions& options = {});
Shape planes_to_tensor_shape(const TensorView& luma, const TensorView& chroma, PixelFormat format,
                             const ImageGeometry& geometry, Quantization quantization,
                             const FrameOptions& options = {});
ScratchSize planes_to_tensor_scratch(const TensorView& luma, const TensorView& chroma,
                                     PixelFormat format, const ImageGeometry& geometry,
                                     Quantization quantization, const FrameOptions& options = {});

/// A range of rows of a frame.
struct FrameRows {
  /// The first row.
  int first = 0;
  /// The number of rows.
  int count = 0;
};

/// Returns the rows of the frame that are needed to produce the band selected in `options`. The
/// count is 0 if the band holds only padding, and -1 if an argument is not valid.
///
/// After one or three quarter turns, any band of rows needs the frame's whole height, so use bands
/// of columns instead.
/// @in_c
FrameRows frame_rows_needed(PixelFormat format, const ImageGeometry& geometry,
                            const FrameOptions& options = {});

}  // namespace pluck
