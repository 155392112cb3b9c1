// From a camera's frame to a model's input, in one pass and with no image in between.
#pragma once

#include <pluck/arguments.h>
#include <pluck/context.h>
#include <pluck/geometry.h>
#include <pluck/pixel_format.h>
#include <pluck/quantize.h>

#include <cstdint>

namespace pluck {

enum class FrameFilter : std::uint8_t {
  bilinear,  ///< Weighs the four pixels around each centre, as OpenCV's INTER_LINEAR.
  nearest,   ///< Takes the pixel under each centre, as OpenCV's INTER_NEAREST_EXACT.
  area,      ///< The mean of what each result covers, as OpenCV's INTER_AREA. It reduces a side
             ///< less than 32,768 times.
};

/// The channels of the model's input.
enum class InputColors : std::uint8_t {
  rgb,
  bgr,
  gray,  ///< 0.299 R + 0.587 G + 0.114 B, or from YUV the Y, stretched to the full range.
};

/// What Y, U and V stand for. In the limited range, Y runs from 16 to 235.
enum class YuvEncoding : std::uint8_t { bt601, bt601_full, bt709, bt709_full };

struct FrameOptions {
  FrameFilter filter = FrameFilter::bilinear;
  InputColors colors = InputColors::rgb;
  /// Whether the result is [C, H, W] rather than [H, W, C].
  bool channels_first = false;
  YuvEncoding yuv = YuvEncoding::bt601;
  /// The level, in [0, 255], of the input's pixels that the frame does not cover.
  int padding = 0;
  /// A level x in [0, 255] of the result's channel i stands for (x - mean_i) / deviation_i, so by
  /// default for a number in [0, 1]. Means are finite. Deviations are positive, finite and not
  /// subnormal.
  float mean_0 = 0;
  float mean_1 = 0;
  float mean_2 = 0;
  float deviation_0 = 255;
  float deviation_1 = 255;
  float deviation_2 = 255;
  /// The band of the model's input that is the result. A count of 0 reaches the input's edge.
  int first_row = 0;
  int row_count = 0;
  int first_column = 0;
  int column_count = 0;
  /// The row of the whole frame with which the given rows begin. For NV12, NV21 and Bayer frames it
  /// is even, as is their number.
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
  constexpr FrameOptions& set_mean(float first, float second, float third) {
    mean_0 = first;
    mean_1 = second;
    mean_2 = third;
    return *this;
  }
  constexpr FrameOptions& set_mean(float all) { return set_mean(all, all, all); }
  constexpr FrameOptions& set_deviation(float first, float second, float third) {
    deviation_0 = first;
    deviation_1 = second;
    deviation_2 = third;
    return *this;
  }
  constexpr FrameOptions& set_deviation(float all) { return set_deviation(all, all, all); }
  constexpr FrameOptions& set_rows(int first, int count) {
    first_row = first;
    row_count = count;
    return *this;
  }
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

/// A model's input from a frame: converted, cropped, turned, resized to 8-bit levels, normalized
/// and quantized.
///
/// `frame` is u8 [rows, bytes of a row] or [rows, width, bytes of a pixel], or u16 [rows, width] if
/// a pixel has two bytes. It need hold only the rows that `frame_rows_needed` names. For NV12 and
/// NV21, half as many rows of chroma follow them.
///
/// `out` is f32, or i8 or u8 within 0.51 steps of the level's value, and saturated. All levels lie
/// within 2^30 steps of 0. A fixed `out` may have a batch axis of size 1. Scratch is in proportion
/// to the result's width, or under an odd number of turns to its height; threads need as much each.
Error frame_to_tensor_out(KernelContext& ctx, const TensorView& frame, PixelFormat format,
                          const ImageGeometry& geometry, Quantization quantization, Output out,
                          const FrameOptions& options = {});
Shape frame_to_tensor_shape(const TensorView& frame, PixelFormat format,
                            const ImageGeometry& geometry, Quantization quantization,
                            const FrameOptions& options = {});
ScratchSize frame_to_tensor_scratch(const TensorView& frame, PixelFormat format,
                                    const ImageGeometry& geometry, Quantization quantization,
                                    const FrameOptions& options = {});

/// Likewise for an NV12 or NV21 frame whose planes lie apart. `chroma` has half the rows of `luma`,
/// and is shaped as a frame of half the width with two bytes to a pixel.
Error planes_to_tensor_out(KernelContext& ctx, const TensorView& luma, const TensorView& chroma,
                           PixelFormat format, const ImageGeometry& geometry,
                           Quantization quantization, Output out, const FrameOptions& options = {});
Shape planes_to_tensor_shape(const TensorView& luma, const TensorView& chroma, PixelFormat format,
                             const ImageGeometry& geometry, Quantization quantization,
                             const FrameOptions& options = {});
ScratchSize planes_to_tensor_scratch(const TensorView& luma, const TensorView& chroma,
                                     PixelFormat format, const ImageGeometry& geometry,
                                     Quantization quantization, const FrameOptions& options = {});

struct FrameRows {
  int first = 0;
  int count = 0;
};

/// The rows of the frame that the band of `options` is made from. The count is 0 if the band is all
/// padding, and -1 if an argument is not valid. Under an odd number of turns a band of rows needs
/// the whole height, and a band of columns only a part.
/// @in_c
FrameRows frame_rows_needed(PixelFormat format, const ImageGeometry& geometry,
                            const FrameOptions& options = {});

}  // namespace pluck
